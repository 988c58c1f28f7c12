"""What the engine makes of a board. Each answer takes time, so never ask under a lock."""

from dataclasses import dataclass
from typing import Literal

from engine.superposition.claims.answers import TooLarge, Verdict
from engine.superposition.claims.check import check, check_size
from engine.superposition.claims.history import Cell, History
from engine.superposition.claims.search import complete
from engine.superposition.claims.story import ClaimError, check_answers
from games.claims.reads.board import Board

_SQUARES_FOR_A_USE = 200


@dataclass(frozen=True)
class Sum:
    """Whether a board adds up. Only a full one has a verdict, and so suspects."""

    status: Literal["fits", "does_not_fit", "can", "cannot", "unknown", "clash"]
    verdict: Verdict | None = None
    clash: Cell | None = None  # it names whom the night beside it does, which the rules forbid

    @property
    def is_refuted(self) -> bool:
        return self.status in ("does_not_fit", "cannot", "clash")


def is_too_large(history: History) -> bool:
    try:
        check_size(history)
    except TooLarge:
        return True
    return False


def uses_of(board: Board) -> int:
    """What one answer counts as, against the limit. A full check tries every square."""
    return 1 + (0 if board.blanks else len(board.history.asks) // _SQUARES_FOR_A_USE)


def clash_in(board: Board) -> Cell | None:
    """Each answer has been checked alone, so only a repeat can be at fault."""
    try:
        check_answers(board.history, board.story.answers)
    except ClaimError as error:
        return error.cell
    return None


def add_up(board: Board) -> Sum:
    if clash := clash_in(board):
        return Sum("clash", clash=clash)
    if board.blanks:
        return Sum(complete(board.history, board.story).status)
    verdict = check(board.history, board.story)
    return Sum("fits" if verdict.fits else "does_not_fit", verdict)
