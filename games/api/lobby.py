"""Getting into a game, and running its lobby."""

from datetime import datetime

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from games.accounts import guests
from games.actions.door import AnyAction
from games.actions.lobby import chat, parties, reserves, seating
from games.actions.lobby.settings import start_with_these
from games.actions.seats import faces, replace
from games.api.access import user_for, viewer_for
from games.api.offering import offer, perform
from games.api.paging import Page, Paging, page_of_list
from games.api.routes import Router
from games.api.schemas.games import GameView, game_view
from games.api.writers import writer_for
from games.groups.api.outsiders import name_at_table
from games.models import ApiToken
from games.reads.lobby import Lobby

router = Router(tags=["The lobby"])


class Joining(BaseModel):
    name: str = Field(default="", description="Yours at this table, if not your account's.")
    invite_key: str = Field(default="", description="For a game that isn't public.")


class ChatLine(BaseModel):
    id: int
    name: str = Field(description="Empty if the site says it.")
    text: str
    seat: int | None
    is_hidden: bool
    created_at: datetime


class ReserveView(BaseModel):
    id: int
    name: str = Field(description="Empty where an anonymous game hides it.")
    is_own: bool


@router.post("/games/{slug:code}/join", summary="Take a seat")
def join(request: HttpRequest, code: str, asked: Joining = Joining()) -> GameView:  # noqa: B008
    return _enter(request, code, asked, seating.join)


@router.post("/games/{slug:code}/wait", summary="Wait for a seat, as a reserve or a replacement")
def wait(request: HttpRequest, code: str, asked: Joining = Joining()) -> GameView:  # noqa: B008
    return _enter(request, code, asked, replace.join_waiting_list)


def _enter(request: HttpRequest, code: str, asked: Joining, action: AnyAction) -> GameView:
    name = name_at_table(request, code, asked.name)
    writer = writer_for(request, code, asked.invite_key)
    user = user_for(request, ApiToken.Purpose.PLAY)
    with guests.naming(user, name):
        viewer, _ = perform(writer, action, action.fields(name=name or user.name))
    return game_view(request, viewer)


@router.get_for_anyone("/games/{slug:code}/chat", summary="Read the lobby's chat")
def list_chat(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[ChatLine]:
    """As on the page, there are the latest 100 lines, and none once the game has started."""
    lines = [
        ChatLine(
            id=line.id,
            name=line.name,
            text=line.text,
            seat=line.seat.number if line.seat else None,
            is_hidden=line.is_hidden,
            created_at=line.at,
        )
        for line in Lobby(viewer_for(request, code)).lines
    ]
    return page_of_list(lines, paging, lambda line: line.id)


@router.get_for_anyone("/games/{slug:code}/reserves", summary="List the lobby's reserves")
def list_reserves(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[ReserveView]:
    viewer = viewer_for(request, code)
    waiting = Lobby(viewer).reserves if viewer.loaded.game.in_lobby else []
    shown = [ReserveView(**vars(reserve)) for reserve in waiting]
    return page_of_list(shown, paging, lambda reserve: reserve.id)


offer(router, "chat", chat.say, "Say something in the lobby")
offer(router, "chat/hide", chat.hide_line, "Hide a line of chat, as the host")
offer(router, "chat/show", chat.show_line, "Show a hidden line again")
offer(router, "face", faces.change_face, "Choose your face")
offer(router, "leave", seating.leave, "Leave the lobby")
offer(router, "stop-waiting", replace.leave_waiting_list, "Stop waiting for a seat")
offer(router, "remove", seating.remove, "Remove a player, as the host")
offer(router, "remove-reserve", reserves.remove_reserve, "Remove a reserve, as the host")
offer(router, "add-bot", parties.add_bot, "Add one bot")
offer(router, "add-bots", seating.fill_with_bots, "Fill the empty seats with bots")
offer(router, "new-link", seating.replace_invite_link, "Replace the invite key")
offer(router, "cancel", seating.cancel, "Cancel the game")
offer(router, "start", parties.start_any_game, "Start the game")
offer(router, "start-with-these", start_with_these, "Start with those who are seated")
