"""Limits, set well above real use. docs/operators.md lists them."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from games.locks.transactions import apart
from games.models import Usage
from games.paces import HOUR, spelled
from games.refusals import Code, OverLimit

MINUTE = timedelta(minutes=1)
# One statement, which the ORM can't write: every post runs it.
_COUNT = """
    INSERT INTO games_usage AS used ("key", "count", "until") VALUES (%s, %s, %s)
    ON CONFLICT ("key") DO UPDATE SET
        "count" = CASE WHEN used."until" > %s THEN used."count" ELSE 0 END + excluded."count",
        "until" = CASE WHEN used."until" > %s THEN used."until" ELSE excluded."until" END
    RETURNING "count"
"""


@dataclass(frozen=True)
class Limit:
    what: str  # in English, as it is also the key of the count
    most: int
    window: timedelta

    def spend(self, who: object, uses: int = 1) -> None:
        """Count a use by an address, a user or a seat, or refuse it."""
        now = timezone.now()
        ends, now_stored = map(connection.ops.adapt_datetimefield_value, (now + self.window, now))
        with apart(), connection.cursor() as cursor:
            cursor.execute(_COUNT, [self._key(who), uses, ends, now_stored, now_stored])
            (used,) = cursor.fetchone()
        if used > self.most * settings.LIMIT_SCALE:
            self.check(who)

    def check(self, who: object) -> None:
        """Refuse someone who is past the limit, and count nothing."""
        now = timezone.now()
        most = self.most * settings.LIMIT_SCALE
        usage = Usage.objects.filter(key=self._key(who), count__gt=most, until__gt=now).first()
        if usage:
            refusal = OverLimit(
                Code.OVER_LIMIT,
                # Translators: {what} is a plural, such as "new games". It may stand as a label.
                gettext("The limit is {most} {what} in {length}. Try again later.").format(
                    most=most, what=gettext(self.what), length=spelled(self.window)
                ),
            )
            refusal.retry_after = ceil((usage.until - now).total_seconds())
            raise refusal

    def _key(self, who: object) -> str:
        return f"{self.what}:{who}"[:100]


# By address. A room, a school or a convention shares one.
SIGN_UPS = Limit(gettext_noop("new guests and accounts"), 200, HOUR)
SIGN_INS = Limit(gettext_noop("tries to sign in"), 300, HOUR)
PASSWORD_RESETS = Limit(gettext_noop("password resets"), 20, HOUR)
PRACTICE_GAMES = Limit(gettext_noop("practice games"), 120, HOUR)
UPLOADS = Limit(gettext_noop("uploaded records"), 60, HOUR)
ESTIMATES = Limit(gettext_noop("new estimates"), 120, HOUR)
ROOM_CODES = Limit(gettext_noop("tries of a room code"), 200, HOUR)
# By user, or for a visitor by address.
PREVIEWS = Limit(gettext_noop("previews"), 300, MINUTE)
SCREEN_REPORTS = Limit(gettext_noop("reports from a shared screen"), 300, MINUTE)
REFUSALS = Limit(gettext_noop("refused requests"), 300, MINUTE)
# By user.
GAMES = Limit(gettext_noop("new games"), 30, HOUR)
GROUPS = Limit(gettext_noop("new groups"), 30, HOUR)
GROUP_TIMES = Limit(gettext_noop("changes of a group's next game"), 20, HOUR)
MEMBERS_PER_GROUP = 200
POSTS = Limit(gettext_noop("posts and votes"), 60, MINUTE)
LOBBY_LINES = Limit(gettext_noop("lines of lobby chat"), 20, MINUTE)
CHOICES = Limit(gettext_noop("saves of a form"), 300, MINUTE)
NOTES = Limit(gettext_noop("saves of a note"), 300, MINUTE)
BOARD_ANSWERS = Limit(gettext_noop("answers from the board"), 60, MINUTE)
READ_MARKS = Limit(gettext_noop("read marks"), 600, MINUTE)
CONTROLS = Limit(gettext_noop("uses of the mod's controls"), 300, MINUTE)
CHANGES = Limit(gettext_noop("other changes"), 120, MINUTE)
MESSAGES = Limit(gettext_noop("messages and requests to the mod"), 60, HOUR)
TOKENS_PER_USER = 50
WEBHOOKS = Limit(gettext_noop("tries to set a webhook"), 30, HOUR)
CONFIRMATIONS = Limit(gettext_noop("confirmation emails"), 5, HOUR)
BRIDGED_GROUPS = Limit(gettext_noop("new channels"), 300, HOUR)
# By bridge, which is one group's. Each of its players has a user's limits.
OUTSIDE_PLAYERS = Limit(gettext_noop("new players from a chat"), 200, HOUR)
MEMOS = Limit(gettext_noop("saves of a memo"), 300, MINUTE)
# By email address.
CONFIRMATIONS_TO_ONE = Limit(gettext_noop("confirmation emails to one address"), 10, 24 * HOUR)
# Open at once, in one web process.
SOCKETS_PER_USER = 30
SOCKETS_PER_ADDRESS = 600
