"""Your private board, and its answers."""

from django.http import HttpRequest

from engine.superposition.claims import what_if
from engine.superposition.claims.meaning import sure_facts
from engine.superposition.claims.playback import MOST_NIGHTS, most_players
from engine.superposition.claims.rows import name_odds
from engine.superposition.claims.story import ClaimError
from games import limits
from games.api.access import viewer_for
from games.api.paging import Whole
from games.api.routes import Router
from games.claims.actions.entries import clear_entries, save_entries
from games.claims.api import board_shapes as shapes
from games.claims.reads.board import Board, Filled
from games.claims.reads.edits import check_edits
from games.claims.reads.findings import add_up, clash_in, is_too_large, uses_of
from games.claims.reads.questions import refusal_of
from games.claims.reads.seat_board import board_of, seat_at_board
from games.locks.transactions import end_the_writing
from games.reads.visibility import Viewer, seat_view
from games.refusals import Code, Refusal

router = Router(tags=["The board"])


@router.get("/games/{slug:code}/board", summary="See your board")
def get_board(request: HttpRequest, code: str) -> shapes.BoardView:
    return _view_of(viewer_for(request, code))


@router.post("/games/{slug:code}/board", summary="Enter what was said, or guesses")
def edit_board(request: HttpRequest, code: str, asked: shapes.BoardEdits) -> shapes.BoardView:
    viewer = viewer_for(request, code)
    seat = seat_at_board(viewer)
    limits.NOTES.spend(seat.user_id)
    edits = dict.fromkeys((each.cell for each in asked.remove), None)
    entered = {each.cell: each.filled for each in asked.entries}
    check_edits(_board_of(viewer).history, entered)
    save_entries(seat, {**edits, **entered})
    end_the_writing()
    return _view_of(viewer)


@router.post("/games/{slug:code}/board/clear", summary="Clear your entries")
def clear_board(request: HttpRequest, code: str) -> shapes.BoardView:
    viewer = viewer_for(request, code)
    seat = seat_at_board(viewer)
    limits.NOTES.spend(seat.user_id)
    clear_entries(seat)
    end_the_writing()
    return _view_of(viewer)


@router.get("/games/{slug:code}/board/check", summary="Ask whether it adds up")
def check_board(request: HttpRequest, code: str) -> shapes.BoardCheck:
    found = add_up(_board_to_answer(request, code))
    answer = shapes.BoardCheck(status=found.status)
    if found.clash:
        answer.clash = shapes.BoardCell(**found.clash._asdict())
    if verdict := found.verdict:
        answer.misfit = shapes.BoardMisfit(**verdict.misfit._asdict()) if verdict.misfit else None
        answer.changes = [shapes.BoardAnswer.of(*change) for change in verdict.changes]
        answer.suspects = verdict.suspects
        answer.wrong_odds = list(verdict.wrong_odds)
    return answer


@router.get("/games/{slug:code}/board/rows", summary="Ask who is which row")
def get_rows(request: HttpRequest, code: str) -> shapes.BoardRows:
    board = _board_with_no_clash(request, code)
    found = name_odds(board.history, board.story)
    rows = [shapes.SeatOdds.of(seat, row) for seat, row in enumerate(found.rows)]
    return shapes.BoardRows(is_exact=found.is_exact, rows=rows)


@router.get("/games/{slug:code}/board/if-voted-out", summary="Ask who else would go")
def if_voted_out(request: HttpRequest, code: str, candidate: Whole) -> shapes.IfVotedOutView:
    board = _board_with_no_clash(request, code)
    if candidate not in board.history.living():
        raise Refusal(Code.INVALID, "Name a player who is still in.")
    found = what_if.if_voted_out(board.history, board.story, candidate)
    sides = {
        side: shapes.BoardFate(chance=fate.chance, others=dict(fate.others), winner=fate.winner)
        for side, fate in found.sides.items()
    }
    return shapes.IfVotedOutView(is_exact=found.is_exact, sides=sides)


@router.get("/games/{slug:code}/board/if-killing", summary="Ask what your kill would do to you")
def if_killing(request: HttpRequest, code: str) -> shapes.IfKillingView:
    board = _board_with_no_clash(request, code)
    seat = board.reader
    if seat is None or seat not in board.history.living():
        raise Refusal(Code.OUT, "You are out, so you have no kill.")
    found = what_if.if_killing(board.history, board.story, seat)
    return shapes.IfKillingView(
        is_exact=found.is_exact,
        before=shapes.SeatOdds.of(seat, found.before),
        after={target: shapes.SeatOdds.of(seat, row) for target, row in found.after.items()},
    )


def _board_of(viewer: Viewer) -> Board:
    board = board_of(viewer)
    if is_too_large(board.history):
        raise Refusal(
            Code.TOO_LONG,
            "This game is too large for the board. With these roles, it takes up to"
            f" {most_players(board.history.setup)} players and {MOST_NIGHTS} nights.",
        )
    return board


def _board_to_answer(request: HttpRequest, code: str) -> Board:
    viewer = viewer_for(request, code)
    board = _board_of(viewer)
    if not board.history.nights:
        raise Refusal(Code.WRONG_PHASE, "The board fills in once a night has ended.")
    limits.BOARD_ANSWERS.spend(seat_at_board(viewer).user_id, uses_of(board))
    return board


def _board_with_no_clash(request: HttpRequest, code: str) -> Board:
    board = _board_to_answer(request, code)
    if cell := clash_in(board):
        raise refusal_of(ClaimError("repeat", cell))
    return board


def _view_of(viewer: Viewer) -> shapes.BoardView:
    board = _board_of(viewer)
    view = seat_view(viewer.loaded, seat_at_board(viewer), viewer.notebook)
    squares = [
        shapes.BoardSquare.model_validate(
            cell._asdict()
            | {"options": ask.options, "size": ask.size, "is_optional": ask.is_optional}
            | _holding(board.filled.get(cell))
        )
        for cell, ask in board.history.asks.items()
    ]
    facts = [
        shapes.BoardFact(key=fact.key, numbers=dict(fact.numbers))
        for fact in sure_facts(board.history, view)
    ]
    return shapes.BoardView(squares=squares, blanks=board.blanks, facts=facts)


def _holding(filled: Filled | None) -> dict[str, object]:
    return {"source": filled.source, **filled.answer._asdict()} if filled else {"source": None}
