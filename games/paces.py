"""How long things take."""

from dataclasses import dataclass, replace
from datetime import timedelta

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
    units = (("week", 604800), ("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    for unit, size in units:
        if seconds % size == 0 and (unit != "day" or seconds > 3 * size):
            return f"{seconds // size} {unit}{'' if seconds == size else 's'}"
    raise AssertionError("every length is whole seconds")
