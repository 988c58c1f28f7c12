"""Listing games, making one, and changing its settings."""

from datetime import datetime
from typing import Literal

from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.http import HttpRequest
from ninja import Query
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from engine.house_rules import HouseRule
from engine.variants import VARIANTS, AnyVariant
from games import kinds
from games.actions.lobby.checks import BadSetting
from games.actions.lobby.create import host_game, practise
from games.actions.lobby.settings import change_settings, choose_language, host_instead
from games.api.access import games_open_to, token_of, user_for, viewer_for
from games.api.offering import offer, perform
from games.api.paging import Page, Paging, page_by
from games.api.routes import Router
from games.api.schemas.games import GameSummary, GameView, game_view, summary_of
from games.api.schemas.settings import (
    Language,
    SettingsChange,
    ThemeKey,
    VariantKey,
    variant_called,
)
from games.api.writers import writer_for
from games.callers import address_of
from games.groups.actions import again
from games.languages import ENGLISH, Wording, worded
from games.locks.transactions import end_the_writing
from games.markup.roster import Entry
from games.models import ApiToken, Game, Seat, User
from games.paces import LIVE, named_pace
from games.reads.loaded import LoadedGame
from games.reads.parties import party_settings
from games.reads.rosters import checked_roster
from games.reads.settings import Settings
from games.reads.visibility import Viewer
from games.refusals import Code, Forbidden

router = Router(tags=["Games"])


class ListedGame(GameSummary):
    seats_taken: int
    created_at: datetime
    ended_at: datetime | None
    result: str | None
    winners: list[str] = Field(description="Their names, once it is over.")


class GameQuery(Paging):
    show: Literal["public", "open", "mine"] = "public"
    status: Game.Status | None = None


class NewGame(SettingsChange):
    name: str = Field("", description="Yours at this table, if not your account's.")
    as_mod: bool = Field(False, description="Be its mod, and take no seat.")
    party: bool = Field(False, description="A party, which has no size, no mod and no roster.")
    roster: list[str] = Field(
        [], max_length=200, description="Players' names, for a game that you run yourself."
    )
    has_clocks: bool = Field(False, description="With a roster. Other games always have them.")


class NewPractice(BaseModel):
    variant: VariantKey = next(iter(VARIANTS))
    language: Language = ENGLISH.language
    theme: ThemeKey = ENGLISH.theme


class RuleView(BaseModel):
    key: str
    label: str
    help: str
    default: bool | int | str
    maximum: int | None
    choices: list[str]


class VariantView(BaseModel):
    key: str
    title: str
    fewest_players: int
    most_players: int
    options: list[RuleView]
    house_rules: list[RuleView]


@router.get_for_anyone("/variants", summary="See what a game can be set to")
def get_variants(request: HttpRequest) -> dict[str, VariantView]:
    with worded(ENGLISH):
        titles = {key: variant.title for key, variant in VARIANTS.items()}
    return {
        key: VariantView(
            key=key,
            title=titles[key],
            fewest_players=variant.sizes[0],
            most_players=variant.sizes[-1],
            options=[_rule_view(rule) for rule in variant.options],
            house_rules=[_rule_view(rule) for rule in variant.house_rules],
        )
        for key, variant in VARIANTS.items()
    }


@router.get_for_anyone("/games", summary="List games")
def list_games(request: HttpRequest, query: Query[GameQuery]) -> Page[ListedGame]:
    """`open` is the public lobbies with a free seat. `mine` needs a token. The oldest is first."""
    games = Game.objects.filter(is_public=True)
    if query.show == "mine":
        token = token_of(request)
        if token is None:
            raise AuthenticationError
        user = token.user
        games = games_open_to(token).filter(
            Q(pk__in=user.seats.values("game"))
            | Q(pk__in=user.moderating.exclude(role="former").values("game"))
            | Q(pk__in=user.graveyards.filter(is_guest=True).values("game"))
            | Q(pk__in=user.waiting.values("game"))
            | Q(host=user)
        )
    if query.show == "open":
        games = games.alias(seated=Count("seats"))
        games = games.filter(status=Game.Status.LOBBY, seated__lt=F("size"))
    if query.status:
        games = games.filter(status=query.status)
    return page_of_games(games, query)


def page_of_games(games: QuerySet[Game], paging: Paging) -> Page[ListedGame]:
    won = Seat.objects.filter(won=True, game__status=Game.Status.ENDED).order_by("number")
    counted = games.annotate(taken=Count("seats"))
    return page_by("pk", counted.prefetch_related(Prefetch("seats", won, "won")), paging, _listed)


def _listed(game: Game) -> ListedGame:
    return ListedGame(
        **summary_of(game),
        seats_taken=vars(game)["taken"],
        created_at=game.created_at,
        ended_at=game.ended_at,
        result=game.result or None,
        winners=[seat.own_name for seat in vars(game)["won"]],
    )


@router.post("/games", summary="Create a game")
def create_game(request: HttpRequest, asked: NewGame) -> GameView:
    """You are its host. With `as_mod` or a `roster`, this needs a token for modding."""
    if asked.party:
        return _create_party(request, asked)
    kind = kinds.MOD_RUN if asked.roster else kinds.OWN_DEVICES
    has_mod = asked.as_mod or kind.needs_a_mod
    host = _creator(request, ApiToken.Purpose.MOD if has_mod else ApiToken.Purpose.PLAY)
    variant = variant_called(asked.variant)
    roster = _names(asked, variant)
    has_clocks = asked.has_clocks or kind.needs_clocks
    pace = LIVE if has_clocks else kind.untimed_pace
    usual = Settings.usual(variant).but(pace=named_pace(pace.key, has_mod))
    if roster:
        asked.size = len(roster)
    game = host_game(
        host,
        asked.applied_to(usual, has_mod),
        kind=kind,
        roster=roster,
        has_clocks=has_clocks,
        as_mod=has_mod,
        name=asked.name,
    )
    return _as_seen_by(request, game, host)


def _create_party(request: HttpRequest, asked: NewGame) -> GameView:
    host = _creator(request, ApiToken.Purpose.PLAY)
    if asked.as_mod or asked.roster:
        raise BadSetting("party", "A party has no mod and no roster.")
    settings = asked.applied_to_a_party(party_settings(variant_called(asked.variant)))
    return _as_seen_by(request, host_game(host, settings, kind=kinds.PARTY, name=asked.name), host)


@router.post("/practice", summary="Start a game against the built-in bots")
def create_practice(request: HttpRequest, asked: NewPractice = NewPractice()) -> GameView:  # noqa: B008
    user = _creator(request, ApiToken.Purpose.PLAY)
    wording = Wording(asked.language, asked.theme)
    game = practise(user, variant_called(asked.variant), address_of(request), wording)
    return _as_seen_by(request, game, user)


@router.post("/games/{slug:code}/settings", summary="Change a lobby's settings")
def set_settings(request: HttpRequest, code: str, asked: SettingsChange) -> GameView:
    writer = writer_for(request, code)
    before = LoadedGame(Game.objects.get(pk=writer.game.pk))
    was = Settings.of(before.game)
    if before.game.kind.has_size:
        wanted = asked.applied_to(was, has_mod=bool(before.mods))
    else:
        wanted = asked.applied_to_a_party(was)
    viewer, _ = perform(writer, change_settings, change_settings.fields(was=was, wanted=wanted))
    return game_view(request, Viewer(LoadedGame(viewer.loaded.game), writer.user))  # any variant


@router.post("/games/{slug:code}/play-again", summary="Go on to the group's next game")
def play_again(request: HttpRequest, code: str) -> GameView:
    """If that game has started without you, or is full, `you.seat` is null."""
    writer = writer_for(request, code)
    _check_not_tied(request)
    onward = again.play_again(writer.game.pk, writer.user)
    end_the_writing()
    invite_key = onward.game.invite_key if onward.is_invited else ""
    return game_view(request, viewer_for(request, onward.game.code, invite_key))


offer(router, "language", choose_language, "Change the table's language, even in play")
offer(router, "host-instead", host_instead, "Host a group's lobby whose host hasn't come")


def _creator(request: HttpRequest, purpose: str) -> User:
    _check_not_tied(request)
    return user_for(request, purpose)


def _check_not_tied(request: HttpRequest) -> None:
    token = token_of(request)
    if token and token.game_id:
        raise Forbidden(Code.WRONG_TOKEN, "This token is for one game, so it can't make another.")


def _names(asked: NewGame, variant: AnyVariant) -> list[str]:
    if not asked.roster:
        return []
    roster = checked_roster([Entry(name.removeprefix("@")) for name in asked.roster], variant)
    if roster.problems:
        raise BadSetting("roster", " ".join(roster.problems))
    if asked.size not in (0, len(roster.names)):
        raise BadSetting("roster", "Give one name for each seat, and nothing else.")
    return roster.names


def _as_seen_by(request: HttpRequest, game: Game, user: User) -> GameView:
    game.refresh_from_db()
    return game_view(request, Viewer(LoadedGame(game), user))


def _rule_view(rule: HouseRule) -> RuleView:
    return RuleView(
        key=rule.key,
        label=rule.label,
        help=rule.help,
        default=rule.default,
        maximum=None if rule.is_switch or rule.choices else rule.maximum,
        choices=[key for key, _ in rule.choices],
    )
