"""A game as one caller may see it."""

from datetime import date, datetime
from typing import Any, Self

from django.http import HttpRequest
from pydantic import BaseModel, Field

from games.api.access import caller_of
from games.api.schemas.play import CountView, FormView, Progress
from games.api.schemas.posts import PhaseName
from games.api.schemas.settings import SettingsView, VariantKey
from games.languages import ENGLISH, take_theme, worded
from games.locks.transactions import end_the_writing
from games.models import Game, Phase, Seat
from games.pages.panels import Panels
from games.reads.bridges import bridge_of, players_of
from games.reads.duties import Duty
from games.reads.settings import Settings
from games.reads.tallies import tally_of
from games.reads.visibility import Viewer


class Absence(BaseModel):
    first: date
    last: date


class TableSeat(BaseModel):
    number: int
    name: str
    real_name: str | None = Field(description="Behind an alias. For mods, and all after the end.")
    is_bot: bool | None = Field(description="Null while an anonymous game hides it.")
    via_api: bool = Field(description="Known to you to be played through the API.")
    is_host: bool | None
    is_out: bool
    role: str | None = Field(description="Once it has flipped.")
    is_modkilled: bool
    is_open: bool = Field(description="To a replacement.")
    is_prodded: bool
    away: Absence | None
    won: bool | None
    outside_id: str | None = Field(description="For a bridge, if the player is one of its own.")

    @classmethod
    def of(cls, viewer: Viewer, seat: Seat, outside_id: str | None) -> Self:
        game = viewer.loaded.game
        is_host = seat.user_id is not None and seat.user_id == game.host_id
        is_insider = viewer.mod is not None or seat == viewer.seat
        away = None
        may_know = seat.away_in_public or seat == viewer.seat
        if may_know and game.in_play and seat.away_from and seat.away_until and seat.is_away_soon:
            away = Absence(first=seat.away_from, last=seat.away_until)
        return cls(
            number=seat.number,
            name=seat.name,
            real_name=(seat.real_name or None) if game.is_over or viewer.mod else None,
            is_bot=None if game.hides_people else seat.is_bot,
            via_api=seat.shows_api_use or (bool(seat.api_use) and is_insider),
            is_host=None if game.hides_people else is_host,
            is_out=seat.is_out,
            role=seat.flipped_role or None,
            is_modkilled=seat.is_modkilled,
            is_open=game.in_play and bool(seat.opened),
            is_prodded=game.in_play and seat.prodded,
            away=away,
            won=seat.won if game.is_over else None,
            outside_id=outside_id,
        )


class PhaseView(PhaseName):
    label: str = Field(description="Its title, in the language that you asked for.")
    stage: Phase.Stage
    deadline: datetime | None = Field(description="When this stage ends. Null if no clock runs.")
    thread_open: bool
    choices_public: bool
    has_vote: bool = Field(description="False at night, and when the last two draw lots.")


class You(BaseModel):
    seat: int | None
    is_host: bool
    is_mod: bool
    is_waiting: bool = Field(description="For a seat.")
    duty: Duty | None = Field(description="What the game needs from you now.")
    may_post: bool
    posts_left: int | None = Field(description="Under a post cap.")
    posts_owed: int = Field(description="Under a post minimum.")
    graveyard: str = Field(description="`inside` and `open_to_all` may read it.")
    card: dict[str, Any] | None
    form: FormView | None

    @classmethod
    def of(cls, panels: Panels, form: FormView | None) -> Self:
        viewer = panels.viewer
        return cls(
            seat=viewer.seat.number if viewer.seat else None,
            is_host=viewer.is_host,
            is_mod=viewer.mod is not None,
            is_waiting=panels.is_waiting,
            duty=panels.duty,
            may_post="kind" in panels.composer,
            posts_left=panels.quota.left if panels.quota else None,
            posts_owed=panels.quota.owed if panels.quota else 0,
            graveyard=viewer.admission,
            card=card_of(panels),
            form=form,
        )


class GameSummary(BaseModel):
    code: str
    title: str
    variant: VariantKey
    theme: str
    language: str
    status: Game.Status
    mode: Game.Mode
    size: int
    is_practice: bool


def summary_of(game: Game) -> dict[str, Any]:
    fields = {key: getattr(game, key) for key in GameSummary.model_fields}
    return fields | game.wording._asdict() | {"variant": game.variant_key}


class GameView(GameSummary):
    url: str = Field(description="Its page.")
    invite_key: str | None = Field(description="For those who are in the game.")
    settings: SettingsView
    mods: list[str]
    bridge: str | None = Field(description="Who runs its group's bridge to a chat.")
    seats: list[TableSeat]
    phase: PhaseView | None
    is_paused: bool
    count: CountView | None = Field(description="By day.")
    progress: Progress | None
    last_post: int
    pinned_post: int | None
    commitment: str | None = Field(description="The hash of the secret seed.")
    result: str | None
    ending: dict[str, Any] | None
    you: You | None = Field(description="Null with no token.")
    cursors: dict[str, int]


def panels_for(request: HttpRequest, viewer: Viewer) -> Panels:
    """A token is its owner's alone, even if their phone is shared."""
    return Panels(request, viewer, in_private=True)


@worded(ENGLISH)
def card_of(panels: Panels) -> dict[str, Any] | None:
    if not panels.card:
        return None
    card: dict[str, Any] = dict(panels.card)
    for pick in card.get("picks", ()):  # a program ends the sentence itself, with the `targets`
        pick["meaning"] = pick["meaning"].removesuffix(" {players}.")
    return card


def game_view(request: HttpRequest, viewer: Viewer) -> GameView:
    end_the_writing()
    loaded = viewer.loaded
    take_theme(loaded.game.theme)  # the request may have just made the game, or changed that
    panels = panels_for(request, viewer)
    phase = _phase_view(loaded.game, loaded.phase) if loaded.phase else None
    form = FormView.of(panels.submission) if panels.submission else None
    return _around_its_prose(request, panels, phase, form)


@worded(ENGLISH)
def _around_its_prose(
    request: HttpRequest, panels: Panels, phase: PhaseView | None, form: FormView | None
) -> GameView:
    viewer = panels.viewer
    loaded = viewer.loaded
    game = loaded.game
    tally = tally_of(loaded)
    bridge = bridge_of(game)
    outside_ids = outside_ids_for(request)
    return GameView(
        **summary_of(game),
        url=panels.site + game.get_absolute_url(),
        invite_key=game.invite_key if panels.runs_lobby or viewer.seat else None,
        settings=SettingsView.of(Settings.of(game), may_edit=panels.runs_lobby and game.in_lobby),
        mods=[str(mod.user) for mod in loaded.mods],
        bridge=bridge.runner.user.name if bridge else None,
        seats=[
            TableSeat.of(viewer, seat, outside_ids.get(seat.user_id))
            for seat in loaded.seats.values()
        ],
        phase=phase,
        is_paused=game.paused_at is not None,
        count=CountView.model_validate(panels.count) if panels.count else None,
        progress=Progress.model_validate(tally) if tally else None,
        last_post=game.last_post,
        pinned_post=game.pinned_post,
        commitment=game.commitment or None,
        result=game.result or None,
        ending=game.ending,
        you=You.of(panels, form) if viewer.user else None,
        cursors=viewer.cursors,
    )


def outside_ids_for(request: HttpRequest) -> dict[int | None, str]:
    """By user. Only their own bridge is told."""
    caller = caller_of(request)
    if caller is None or caller.bridge is None:
        return {}
    return dict(players_of(caller.bridge).values_list("user", "outside_id"))


def _phase_view(game: Game, phase: Phase) -> PhaseView:
    is_running = game.in_play and not game.paused_at and (phase.is_open or phase.in_twilight)
    return PhaseView(
        **dict(PhaseName.of(phase)),
        label=phase.title,
        stage=Phase.Stage(phase.stage),
        deadline=phase.due_at if is_running else None,
        thread_open=phase.thread_open,
        choices_public=phase.choices_public,
        has_vote=phase.is_day and phase.has_vote,
    )
