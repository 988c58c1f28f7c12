"""On a shared phone, a board opens only with the pass that its player's private turn holds.

The pass is in that page alone, so it goes when the phone is handed on.
"""

from datetime import timedelta

from django.core import signing
from django.utils.translation import gettext

from games.models import Seat
from games.reads.devices import sharers
from games.reads.visibility import Viewer, name_only_viewer
from games.refusals import Code, Refusal

_LASTS = timedelta(hours=1)
_SALT = "board"


def pass_for(seat: Seat) -> str:
    return signing.dumps([seat.pk, seat.tenure], salt=_SALT)


def reader_with(turn: str, viewer: Viewer) -> Viewer:
    """Whose board a browser's request is about."""
    loaded = viewer.loaded
    on_the_phone = sharers(loaded, viewer.user.pk if viewer.user else None)
    if not turn and not (on_the_phone and loaded.game.in_play):
        return viewer
    try:
        holder = signing.loads(turn, salt=_SALT, max_age=_LASTS)
    except signing.BadSignature:
        holder = None
    for seat in on_the_phone:
        if holder == [seat.pk, seat.tenure]:
            return name_only_viewer(loaded, seat) if seat.is_name_only else viewer
    raise Refusal(
        Code.NOT_ALLOWED, gettext("On a shared phone, your board is in your private turn.")
    )
