"""Limits, set well above real use. docs/operators.md lists them."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Case, F, Value, When
from django.utils import timezone

from games.models import Usage
from games.paces import HOUR, spelled
from games.refusals import OverLimit

MINUTE = timedelta(minutes=1)


@dataclass(frozen=True)
class Limit:
    what: str
    most: int
    window: timedelta

    def spend(self, who: object) -> None:
        """Count one use by an address, a user or a seat, or refuse it."""
        key, now = f"{self.what}:{who}"[:100], timezone.now()
        most = self.most * settings.LIMIT_SCALE
        usable = Usage.objects.filter(key=key).exclude(until__gt=now, count__gte=most)
        for _ in range(2):
            if usable.update(
                count=Case(When(until__gt=now, then=F("count") + 1), default=1),
                until=Case(When(until__gt=now, then=F("until")), default=Value(now + self.window)),
            ):
                return
            Usage.objects.bulk_create([Usage(key=key, until=now)], ignore_conflicts=True)
        raise OverLimit(
            f"The limit is {most} {self.what} in {spelled(self.window)}. Try again later."
        )


# By address. A room, a school or a convention shares one.
SIGN_UPS = Limit("new guests and accounts", 200, HOUR)
SIGN_INS = Limit("tries to sign in", 300, HOUR)
PASSWORD_RESETS = Limit("password resets", 20, HOUR)
PRACTICE_GAMES = Limit("practice games", 120, HOUR)
UPLOADS = Limit("uploaded records", 60, HOUR)
ESTIMATES = Limit("new estimates", 120, HOUR)
# By user.
GAMES = Limit("new games", 30, HOUR)
POSTS = Limit("posts and votes", 60, MINUTE)
MESSAGES = Limit("messages and requests to the mod", 60, HOUR)
# Open at once, in one web process.
SOCKETS_PER_USER = 30
SOCKETS_PER_ADDRESS = 600
