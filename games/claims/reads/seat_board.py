"""A seat's board in a stored game. It is built from public posts and the seat's own news alone."""

from django.db.models import QuerySet
from django.utils.translation import gettext

from engine.superposition.claims.history import Cell
from engine.superposition.claims.story import Answer
from engine.superposition.claims.truth import own_story
from games.claims.reads.board import Board, Entries, Filled, Source
from games.claims.reads.claims import latest_claims
from games.claims.reads.findings import is_too_large
from games.claims.reads.history import public_history
from games.models import BoardEntry, Seat
from games.reads.loaded import LoadedGame
from games.reads.permissions import NOT_SEATED
from games.reads.visibility import Viewer, seat_view
from games.refusals import Code, Refusal


def has_board(loaded: LoadedGame) -> bool:
    return loaded.variant.has_claims and loaded.game.has_board and loaded.phase is not None


def seat_at_board(viewer: Viewer) -> Seat:
    loaded = viewer.loaded
    if viewer.seat is None:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    if not loaded.variant.has_claims:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("{game} has no board.").format(game=loaded.variant.title)
        )
    if not loaded.game.has_board:
        raise Refusal(Code.NOT_ALLOWED, gettext("The host has turned the board off."))
    if loaded.phase is None:
        raise Refusal(Code.NOT_IN_PLAY, gettext("The game hasn't started."))
    return viewer.seat


def board_of(viewer: Viewer) -> Board:
    seat = seat_at_board(viewer)
    loaded = viewer.loaded
    history = public_history(loaded)
    players = list(loaded.seats.values())
    if is_too_large(history):
        return Board(players, history)
    # A night may have ended, and a claim been made, since the history was read.
    claims = [posted.claim for posted in latest_claims(loaded).values()]
    rows = list(stored_entries(seat))
    said = _entries(rows, Source.SAID)
    guesses = _entries(rows, Source.GUESS)
    return Board(
        players=players,
        history=history,
        claims=[claim for claim in claims if claim.nights <= len(history.nights)],
        entries={**said, **guesses},
        guessed_over={cell: said[cell] for cell in said.keys() & guesses.keys()},
        reader=seat.number,
        own=own_story(history, seat_view(loaded, seat, viewer.notebook)),
    )


def stored_entries(seat: Seat) -> QuerySet[BoardEntry]:
    return BoardEntry.objects.filter(seat=seat, tenure=seat.tenure)


def _entries(rows: list[BoardEntry], source: Source) -> Entries:
    return {
        Cell(row.player, row.night, row.question): Filled(
            Answer(tuple(row.targets), row.result or None), source
        )
        for row in rows
        if row.source == source
    }
