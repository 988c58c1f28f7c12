"""The desk of a game that the mod runs: entering choices, and ending nights and days."""

from typing import Literal

from django.http import Http404, HttpRequest
from pydantic import BaseModel, Field

from games.actions.play import by_hand
from games.actions.schedule import modkills_due
from games.api.access import mod_for
from games.api.offering import Done, offer, perform
from games.api.routes import Router
from games.api.schemas.posts import PhaseName
from games.api.writers import Writer, mod_writer
from games.desk.actions import night, votes
from games.desk.pages.grid import Cell, Grid, Row
from games.desk.reads.entries import entries_of
from games.locks.transactions import end_the_writing
from games.models import Game
from games.models.games import of_a_kind
from games.reads.entered_votes import digest_of_votes, entered_votes
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

router = Router(tags=["Running a game"])

Awaited = Literal["choices", "lynch", "votes", "resume", "engine", "nothing"]
Cells = dict[str, int | None]


class DeskCell(BaseModel):
    name: str = Field(description="Its key in `choice` and `was`.")
    key: str
    label: str
    options: list[int]
    answer: int | None = Field(description="A seat, -1 for a pass, or null for nothing yet.")
    blank: str = Field(description="What a pass comes to.")
    is_missing: bool
    is_left_to_chance: bool
    is_lone: bool = Field(description="Half of a pair, which counts for nothing alone.")


class DeskRow(BaseModel):
    seat: int
    name: str
    by_link: bool
    is_locked: bool
    cells: list[DeskCell]


class Desk(BaseModel):
    phase: int = Field(description="The index to send with choices, and to end the phase.")
    title: str
    awaits: Awaited = Field(description="With `engine`, a move is being played: ask again.")
    living: list[int]
    majority: int
    lot_due: bool = Field(description="If nobody is voted out today, the lot puts someone out.")
    rows: list[DeskRow]
    votes: dict[int, int] = Field(description="By day, what is entered for each voter's seat.")
    reviewed: str = Field(description="Send it to end the phase with these very rows or votes.")


class Entries(BaseModel):
    phase: int
    choice: Cells = Field({}, description="By cell: a seat, -1 for a pass, or null to clear it.")
    text: str = Field("", description="Choices as players write them: “Ada: kill Bo”.")
    sender: int | Literal["mod"] | None = Field(
        None,
        description="Who wrote `text`, and needed with it. A seat chooses for itself alone,"
        " and `mod` for anyone.",
    )
    replace: bool = Field(False, description="Change answers that have been given already.")
    was: Cells | None = Field(
        None, description="The answers as you last read them. Any changed since then stand."
    )
    fill: bool = Field(False, description="In the set-up of Gods, answer the rest at random.")


class Votes(BaseModel):
    phase: int
    vote: Cells = Field({}, description="By voter's seat: a seat, -1 for nobody out, or null.")
    text: str = Field("", description="A vote count, or a list of votes. It can set anyone's.")
    was: Cells = Field({}, description="The votes as you last read them. Any changed since stand.")


class LeftOut(BaseModel):
    line: str
    reason: str


class Entered(BaseModel):
    left_out: list[LeftOut] = Field(description="What wasn't entered. Everything else was.")
    desk: Desk


class DayResult(BaseModel):
    phase: int
    lynch: int | None = Field(None, description="A seat, or -1 for nobody out.")
    vote: Cells | None = Field(None, description="By voter's seat: a seat, or -1 for nobody out.")
    reviewed: str = Field("", description="In place of `vote`: end it with the desk's `votes`.")


def running_mod_for(request: HttpRequest, code: str) -> Viewer:
    viewer = mod_for(request, code)
    if not viewer.loaded.game.kind.has_desk:
        raise Http404
    return viewer


def running_mod_writer(request: HttpRequest, code: str) -> Writer:
    writer = mod_writer(request, code)
    if not Game.objects.filter(of_a_kind(lambda kind: kind.has_desk), pk=writer.game.pk).exists():
        raise Http404
    return writer


@router.get("/games/{slug:code}/run", operation_id="run", summary="Read the desk")
def read_the_desk(request: HttpRequest, code: str) -> Desk:
    return _desk(running_mod_for(request, code).loaded)


@router.post("/games/{slug:code}/run/enter", operation_id="run-enter", summary="Enter choices")
def enter_choices(request: HttpRequest, code: str, sent: Entries) -> Entered:
    mod = running_mod_writer(request, code)
    if sent.text and sent.sender is None:
        raise Refusal(Code.INVALID, 'Say who wrote `text`: set `sender` to their seat, or "mod".')
    seat = None if sent.sender == "mod" else sent.sender
    was = _to_overwrite(mod.game.pk, sent) if sent.was is None else sent.was
    asked = night.enter_choices.fields(**sent.model_dump() | {"was": was, "sender": seat})
    viewer, left = perform(mod, night.enter_choices, asked)
    flags = dict.fromkeys((flag.line, flag.reason) for flag in left.flags)
    left_out = [LeftOut(line=line, reason=reason) for line, reason in flags]
    return Entered(left_out=left_out, desk=_desk(viewer.loaded))


@router.post(
    "/games/{slug:code}/run/votes", operation_id="run-votes", summary="Enter a day's votes"
)
def enter_votes(request: HttpRequest, code: str, sent: Votes) -> Entered:
    asked = votes.enter_votes.fields(**sent.model_dump())
    viewer, flags = perform(running_mod_writer(request, code), votes.enter_votes, asked)
    left_out = [LeftOut(line=flag.line, reason=flag.reason) for flag in dict.fromkeys(flags)]
    return Entered(left_out=left_out, desk=_desk(viewer.loaded))


offer(router, "run/end-night", night.end_night, "End a night, or the set-up", running_mod_writer)


@router.post("/games/{slug:code}/run/end-day", operation_id="run-end-day", summary="End a day")
def end_the_day(request: HttpRequest, code: str, sent: DayResult) -> Done:
    """Send `vote` or `reviewed` if the desk awaits `votes`, and `lynch` if it awaits `lynch`."""
    mod = running_mod_writer(request, code)
    variant = mod.game.variant
    # The action ignores the other field, and a day that ends wrongly can't be undone.
    has_one_source = (sent.vote is None) == bool(sent.reviewed)
    if variant.needs_every_vote and not (has_one_source and sent.lynch is None):
        raise Refusal(
            Code.INVALID,
            f"{variant.title} needs each player's `vote` or else `reviewed`, and no `lynch`.",
        )
    if sent.vote and not variant.needs_every_vote:
        raise Refusal(Code.INVALID, f"{variant.title} needs the `lynch`, and no `vote`.")
    asked = by_hand.end_day.fields(**sent.model_dump() | {"vote": sent.vote or {}})
    viewer, _ = perform(mod, by_hand.end_day, asked)
    return Done(cursors=viewer.cursors)


def _to_overwrite(game_id: int, sent: Entries) -> Cells:
    """Stands in for `was`: the answers that the sender has asked to replace or to clear."""
    cleared = {cell for cell, target in sent.choice.items() if target is None}
    if not (cleared or sent.replace):
        return {}
    loaded = LoadedGame(Game.objects.get(pk=game_id))
    stored = {
        f"{entry.seat.number}-{key}": answer
        for entry in entries_of(loaded)
        for key, answer in entry.answers.items()
    }
    return {cell: answer for cell, answer in stored.items() if sent.replace or cell in cleared}


def _desk(loaded: LoadedGame) -> Desk:
    end_the_writing()
    phase = loaded.phase
    assert phase is not None  # such a game starts as it is created
    grid = Grid(loaded, {})
    return Desk(
        phase=phase.index,
        title=PhaseName.of(phase).title,
        awaits=_awaited(loaded),
        living=[seat.number for seat in loaded.living],
        majority=loaded.count.thresholds.majority,
        lot_due=phase.lot_due,
        rows=[_row(row) for row in grid.rows] if loaded.game.in_play else [],
        votes=entered_votes(loaded),
        reviewed=digest_of_votes(loaded) if phase.is_day else grid.digest,
    )


def _awaited(loaded: LoadedGame) -> Awaited:
    if loaded.phase is None or not loaded.game.in_play:
        return "nothing"
    if loaded.game.paused_at:
        return "resume"
    if not loaded.phase.is_open or modkills_due(loaded):
        return "engine"
    if not loaded.phase.is_day:
        return "choices"
    return "votes" if loaded.variant.needs_every_vote else "lynch"


def _row(row: Row) -> DeskRow:
    return DeskRow(
        seat=row.seat.number,
        name=row.seat.name,
        by_link=row.by_link,
        is_locked=row.is_locked,
        cells=[_cell(cell) for cell in row.cells],
    )


def _cell(cell: Cell) -> DeskCell:
    return DeskCell(
        name=cell.name,
        key=cell.key,
        label=cell.label,
        options=[seat.number for seat in cell.options],
        answer=cell.saved,
        blank=cell.blank,
        is_missing=cell.is_missing,
        is_left_to_chance=cell.is_left_to_chance,
        is_lone=cell.is_lone,
    )
