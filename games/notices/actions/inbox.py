"""Reading notices, and stopping their mail."""

from collections.abc import Iterable

from games import limits
from games.models import Notice, User
from games.notices.reads.preferences import KINDS


def stop_email(user: User) -> None:
    limits.CHANGES.spend(user.pk)
    user.muted = sorted({*user.muted, *(f"email:{kind}" for kind in KINDS)})
    user.save(update_fields=["muted"])


def mark_notices_read(notices: Iterable[Notice]) -> None:
    unread = [notice.pk for notice in notices if not notice.is_read]
    Notice.objects.filter(pk__in=unread).update(is_read=True)
