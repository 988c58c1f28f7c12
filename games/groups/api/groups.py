"""Finding a group, making one, and its settings and games."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext
from ninja import Query
from pydantic import BaseModel, ConfigDict, Field

from games import limits
from games.api.access import acting_user, bridge_for, caller_of, viewer_for
from games.api.creating import ListedGame, page_of_games
from games.api.paging import Page, Paging, page_by
from games.api.routes import Router
from games.api.schemas.games import GameView, game_view
from games.api.schemas.settings import Moment, SettingsChange
from games.callers import OUTSIDE_ID_PATTERN
from games.groups.actions import bridges, door, next_game, settings
from games.groups.actions.founding import create_group
from games.groups.actions.lobby import open_lobby
from games.groups.api.outsiders import enrolled
from games.groups.api.places import Place, group_caller, place_in, place_inside
from games.groups.api.shapes import GroupView, ListedGroup, group_view, with_latest_game
from games.groups.reads.games import games_seen_by, open_game
from games.groups.reads.next_settings import next_settings
from games.locks import transactions
from games.models import Game, Group
from games.pages.panels import reachable_site
from games.reads.bridges import bridges_of
from games.reads.settings import Settings
from games.refusals import Code, Forbidden, Refusal

router = Router(tags=["Groups"])

OutsideId = Annotated[str, Field(pattern=OUTSIDE_ID_PATTERN)]


class GroupQuery(Paging):
    show: Literal["mine", "listed"] | None = Field(None, description="With a token, `mine`.")
    outside_id: OutsideId | None = Field(None, description="For a bridge: one channel's group.")


class NewGroup(BaseModel):
    name: str = ""
    outside_id: OutsideId | None = Field(None, description="For a bridge: its id for the channel.")


class GroupChange(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    name: str = ""
    is_listed: bool = False
    next_at: Moment | None = Field(None, description="Null calls the next game off.")
    time_zone: str = Field("", description="In which messages give `next_at`.")
    settings: SettingsChange | None = Field(None, description="Null: as in the game before.")


class NextGame(BaseModel):
    name: str = Field(default="", description="Yours at this table, if not yours in the group.")
    settings: SettingsChange | None = Field(
        default=None, description="They count only for a new lobby."
    )


class Memo(BaseModel):
    memo: dict[str, Any]


@router.get_for_anyone("/groups", summary="List groups")
def list_groups(request: HttpRequest, query: Query[GroupQuery]) -> Page[ListedGroup]:
    """The oldest is first. With no token, they are those that their organisers have listed."""
    is_own = query.show == "mine" or (query.show is None and caller_of(request) is not None)
    groups = Group.objects.filter(is_listed=True)
    is_bridge = False
    if is_own:
        token = group_caller(request).token
        groups = Group.objects.filter(members__user=token.user)
        if is_bridge := token.is_for_a_bridge:
            own = bridges_of(token)
            own = own.filter(outside_id=query.outside_id) if query.outside_id else own
            groups = Group.objects.filter(bridge__in=own).select_related("bridge")
    page = page_by("pk", with_latest_game(groups, is_own), query, lambda group: group)
    games = Game.objects.only("code", "status", "last_post", "last_event").in_bulk(
        [vars(group)["latest"] for group in page.items]
    )
    site = reachable_site(request)

    def show(group: Group) -> ListedGroup:
        game = games.get(vars(group)["latest"])
        bridge = group.bridge if is_bridge else None
        return ListedGroup(**ListedGroup.fields_of(site, group, game, bridge))

    return Page(items=[show(group) for group in page.items], next=page.next)


@router.post("/groups", summary="Make a group, or find a channel's")
def make_group(request: HttpRequest, asked: NewGroup) -> GroupView:
    caller = group_caller(request)
    if caller.token.is_for_a_bridge != bool(asked.outside_id):
        raise Refusal(Code.INVALID, "A bridge gives its channel's outside_id. Nobody else does.")
    if asked.outside_id:
        group = bridges.group_for_channel(caller.token, asked.outside_id, asked.name)
        caller.bridge = group.bridge
        return group_view(request, Place(group, caller, None))
    user = acting_user(caller)
    limits.GROUPS.spend(user.pk)
    group = transactions.write(lambda: create_group(user, asked.name))
    return group_view(request, place_in(request, group.code))


@router.get_for_anyone("/groups/{slug:group}", summary="See a group")
def get_group(request: HttpRequest, group: str) -> GroupView:
    return group_view(request, place_in(request, group, request.headers.get("Invite-Key", "")))


@router.get_for_anyone("/groups/{slug:group}/games", summary="List a group's games")
def list_group_games(request: HttpRequest, group: str, paging: Query[Paging]) -> Page[ListedGame]:
    place = place_in(request, group)
    reader_id = place.member.user_id if place.member else None
    games = games_seen_by(place.group, reader_id, place.is_inside)
    if place.bridge:
        games = games.filter(predates_group=False)
    return page_of_games(games, paging)


@router.post("/groups/{slug:group}/settings", summary="Change a group, as its organiser")
def change_group(request: HttpRequest, group: str, asked: GroupChange) -> GroupView:
    place = place_inside(request, group)
    given = asked.model_fields_set
    if place.bridge and "is_listed" in given:
        raise Forbidden(Code.WRONG_TOKEN, "A bridge can't list a group. Its page can.")

    def change(held: Group) -> None:
        if "name" in given:
            settings.rename(held, asked.name)
        if "is_listed" in given:
            settings.set_listed(held, asked.is_listed)
        if "settings" in given:
            settings.set_usual(held, _applied(asked.settings, held))
        if "next_at" in given:
            next_game.set_time(held, asked.next_at, asked.time_zone)

    if "next_at" in given:  # which tells every member
        limits.GROUP_TIMES.spend(place.would_be_organiser.pk)
    door.perform(place.group.pk, place.would_be_organiser, door.organiser, change)
    return group_view(request, place)


@router.post("/groups/{slug:group}/next-game", summary="Open the next lobby, or join it")
def open_next_game(request: HttpRequest, group: str, asked: NextGame = NextGame()) -> GameView:  # noqa: B008
    """While a game is in play, the answer is that game. A bridge's player hosts what they open."""
    place = place_inside(request, group)
    caller = group_caller(request)
    name = enrolled(caller, asked.name).name if place.bridge else asked.name
    user = acting_user(caller)

    def open_it(held: Group) -> Game:
        game = open_game(held)
        if game and game.predates_group and place.bridge:
            raise Refusal(
                Code.NOT_ALLOWED, gettext("The group's present game is on the site alone.")
            )
        wanted = None if game else _applied(asked.settings, held)
        host = user if place.bridge else None
        return open_lobby(held, user, name=name, settings=wanted, host=host)

    right = door.organiser if asked.settings and not place.bridge else door.member
    limit = limits.CHANGES if open_game(place.group) else limits.GAMES
    game = door.perform(place.group.pk, user, right, open_it, limit)
    return game_view(
        request, viewer_for(request, game.code, game.invite_key if place.bridge else "")
    )


@router.post("/groups/{slug:group}/memo", summary="Keep a bridge's memo")
def keep_memo(request: HttpRequest, group: str, asked: Memo) -> Memo:
    bridges.keep_memo(bridge_for(request), asked.memo)
    return asked


def _applied(change: SettingsChange | None, group: Group) -> Settings | None:
    """To what the next game would otherwise be, as a game on everyone's own device."""
    if change is None:
        return None
    kind, usual = next_settings(group)
    if not kind.has_size:
        usual = Settings.usual(usual.variant).worded_in(usual.wording)
    return change.applied_to(usual, False)
