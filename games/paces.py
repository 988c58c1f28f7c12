"""How long things take."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils.translation import ngettext

HOUR = timedelta(hours=1)
LONGEST_PHASE = timedelta(days=90)
# In seconds, for a custom pace.
SHORTEST = {"day": 10, "night": 5, "twilight": 1, "prod_after": 10, "open_after": 10}
LONGEST_PAUSE = timedelta(weeks=1)


@dataclass(frozen=True)
class Pace:
    key: str
    day: timedelta
    night: timedelta
    twilight: timedelta
    prod_after: timedelta | None = None
    open_after: timedelta | None = None

    def with_a_mod(self) -> "Pace":
        """A mod needs time to check the hammer and write the scene before the timer does."""
        return replace(self, twilight=6 * self.twilight)


LIVE = Pace("live", timedelta(minutes=8), timedelta(minutes=2), timedelta(seconds=20))
DAILY = Pace("daily", 48 * HOUR, 24 * HOUR, HOUR / 2, 24 * HOUR, 24 * HOUR)
CLASSIC = Pace("classic", timedelta(weeks=3), 72 * HOUR, 2 * HOUR, 48 * HOUR, 24 * HOUR)
PARTY = replace(LIVE, key="party", day=timedelta(minutes=4))
PRACTICE = Pace("practice", timedelta(seconds=75), timedelta(seconds=45), timedelta(seconds=5))
PACES = {pace.key: pace for pace in (LIVE, DAILY, CLASSIC)}
CUSTOM = "custom"


def named_pace(key: str, has_mod: bool) -> Pace:
    return PACES[key].with_a_mod() if has_mod else PACES[key]


def custom_pace(
    day: timedelta,
    night: timedelta,
    twilight: timedelta,
    prod_after: timedelta | None = None,
    open_after: timedelta | None = None,
) -> Pace:
    """If only one of the two waits is given, it stands for both."""
    return Pace(CUSTOM, day, night, twilight, prod_after or open_after, open_after or prod_after)


def spelled(length: timedelta) -> str:
    seconds = round(length.total_seconds())
    if seconds % 604800 == 0:
        count = seconds // 604800
        words = ngettext("{count} week", "{count} weeks", count)
    elif seconds % 86400 == 0 and seconds > 3 * 86400:
        count = seconds // 86400
        words = ngettext("{count} day", "{count} days", count)
    elif seconds % 3600 == 0:
        count = seconds // 3600
        words = ngettext("{count} hour", "{count} hours", count)
    elif seconds % 60 == 0:
        count = seconds // 60
        words = ngettext("{count} minute", "{count} minutes", count)
    else:
        count = seconds
        words = ngettext("{count} second", "{count} seconds", count)
    return words.format(count=count)
