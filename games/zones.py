"""Time zones, and a time of day that holds in one whatever its clocks do."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import dateformat
from django.utils.translation import pgettext

DAY = timedelta(days=1)


@cache
def names() -> tuple[str, ...]:
    """The two that are left out are files on some hosts, and no place."""
    return tuple(sorted(available_timezones() - {"Factory", "localtime"}))


def named(typed: str) -> str | None:
    """A zone's proper name, whatever the capitals and with spaces for underscores."""
    key = "_".join(typed.split()).casefold()
    return next((name for name in names() if name.casefold() == key), None)


def date_in(zone: str, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(zone)).date()


@dataclass(frozen=True)
class DailyHour:
    """Moments go in and out in UTC, since Python subtracts those of one zone by the wall clock."""

    hour: time
    zone: str

    def on(self, day: date) -> datetime:
        """An hour that comes twice means the first. One that is skipped comes that much later."""
        return datetime.combine(day, self.hour, ZoneInfo(self.zone)).astimezone(UTC)

    def last_day(self, moment: datetime) -> date:
        """The latest day whose hour has come by `moment`."""
        day = date_in(self.zone, moment)
        while self.on(day) > moment:
            day -= DAY
        return day

    def is_at(self, moment: datetime) -> bool:
        return self.on(self.last_day(moment)) == moment

    def first_from(self, moment: datetime) -> datetime:
        return moment if self.is_at(moment) else self.on(self.last_day(moment) + DAY)

    def first_after(self, wall_clock: datetime, length: timedelta) -> datetime:
        """The first that leaves `length` on the wall clock, where every day has 24 hours."""
        earliest = wall_clock + length
        return self.on(earliest.date() + DAY * (earliest.time() > self.hour))

    def wall_clock(self, moment: datetime) -> datetime:
        return moment.astimezone(ZoneInfo(self.zone)).replace(tzinfo=None)


def short_date(stored: str) -> str:
    return dateformat.format(date.fromisoformat(stored), pgettext("date format", "j M"))


def days_away(stored: Mapping[str, str]) -> str:
    return pgettext("range of dates", "{first} to {last}").format(
        first=short_date(stored["first"]), last=short_date(stored["last"])
    )
