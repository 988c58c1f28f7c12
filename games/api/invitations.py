"""The other ways in: a room's code, and a link that a mod made."""

from django.http import Http404, HttpRequest
from pydantic import BaseModel, Field

from games import limits
from games.accounts import guests
from games.actions.seats.invitations import accept_invitation
from games.api.access import token_of, user_for, viewer_for
from games.api.offering import perform
from games.api.routes import Router
from games.api.schemas.games import GameView, game_view
from games.api.writers import writer_for
from games.callers import address_of
from games.models import ApiToken, Invitation, Moderator, UsedInvitation
from games.reads.room_codes import admits_strangers, room_named

router = Router(tags=["The lobby"])


class RoomView(BaseModel):
    code: str = Field(description="The game's.")
    invite_key: str | None = Field(description="Null once the room admits no strangers.")


class Accepting(BaseModel):
    name: str = Field(default="", description="Yours at this table, if not your account's.")


@router.get_for_anyone("/rooms/{room}", summary="Find a game by its room code")
def get_room(request: HttpRequest, room: str) -> RoomView:
    limits.ROOM_CODES.spend(address_of(request))
    found = room_named(room)
    invite_key = found.game.invite_key if admits_strangers(found) else ""
    game = viewer_for(request, found.game.code, invite_key).loaded.game
    return RoomView(code=game.code, invite_key=invite_key or None)


@router.post(
    "/invitation/{slug:key}", summary="Accept a mod's link: to a seat, the graveyard or the mods"
)
def accept(request: HttpRequest, key: str, asked: Accepting = Accepting()) -> GameView:  # noqa: B008
    invited = Invitation.objects.filter(key=key).first()
    if invited is None:
        token = token_of(request)
        used = token and UsedInvitation.objects.filter(key=key, user=token.user).first()
        if not used:
            raise Http404
        return game_view(request, viewer_for(request, used.game.code))
    to_mod = invited.role in Moderator.Role.values
    user = user_for(request, ApiToken.Purpose.MOD if to_mod else ApiToken.Purpose.PLAY)
    game = invited.game
    writer = writer_for(request, game.code, game.invite_key)
    fields = accept_invitation.fields(key=key, name=asked.name or user.name)
    with guests.naming(user, asked.name):
        viewer, _ = perform(writer, accept_invitation, fields)
    return game_view(request, viewer)
