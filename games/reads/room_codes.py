"""Which game a room code leads to, and which code a game shows."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from games.models import Game, RoomCode
from games.models.rooms import LENGTH, as_room_code
from games.refusals import Code, Refusal


def room_named(typed: str) -> RoomCode:
    code = as_room_code(typed)
    if len(code) != LENGTH:
        raise Refusal(
            Code.INVALID,
            ngettext(
                "A room code has {count} letter. The lobby shows it.",
                "A room code has {count} letters. The lobby shows it.",
                LENGTH,
            ).format(count=LENGTH),
        )
    room = _unexpired().select_related("game").filter(code=code).first()
    if room is None:
        raise Refusal(
            Code.NOT_FOUND,
            gettext("No game has that code. Check it, or ask the host for a new one."),
        )
    return room


def admits_strangers(room: RoomCode) -> bool:
    return room.game.is_public or room.game.in_lobby or room.admits_late


def code_to_show(game: Game) -> RoomCode | None:
    room = _unexpired().select_related("game").filter(game=game).first()
    return room if room and admits_strangers(room) else None


def _unexpired() -> QuerySet[RoomCode]:
    return RoomCode.objects.filter(expires_at__gt=timezone.now())
