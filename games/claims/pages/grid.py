"""A board's grid of players by nights, and the words for its cells."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from engine.superposition.claims.history import Ask, Cell, question_keys
from engine.superposition.claims.story import Answer
from engine.superposition.role_keys import COP, side_of
from games.claims.reads.board import Board, Filled, Source
from games.claims.reads.edits import cell_as_text, entry_as_text
from games.claims.reads.questions import label_of
from games.models import Seat


class Column(NamedTuple):
    night: int
    key: str

    @property
    def label(self) -> str:
        return label_of(self.key)

    @property
    def mark(self) -> str:
        """What picks its sign and colour in questions.css."""
        return question_keys(self.key)[0]


class Named(NamedTuple):
    """An answer with its players."""

    targets: list[Seat]
    result: str | None
    source: Source
    as_text: str  # what enters it


@dataclass(frozen=True)
class Square:
    board: Board
    ask: Ask

    @property
    def name(self) -> str:
        return cell_as_text(self.ask.cell)

    @property
    def player(self) -> Seat:
        return self.board.players[self.ask.cell.seat]

    @property
    def column(self) -> Column:
        return Column(self.ask.cell.night, self.ask.cell.key)

    @property
    def has_result(self) -> bool:
        return self.ask.cell.key == COP

    @property
    def now(self) -> Named | None:
        filled = self.board.filled.get(self.ask.cell)
        return self._named(filled) if filled else None

    @property
    def given(self) -> Named | None:
        """What lies under its entry."""
        filled = self.board.given.get(self.ask.cell)
        return self._named(filled) if filled else None

    @property
    def is_entered(self) -> bool:
        return self.ask.cell in self.board.entries

    @property
    def undo(self) -> str:
        """What takes its entry back. It names the outcome, so that it can be sent twice."""
        said = self.board.guessed_over.get(self.ask.cell)
        return entry_as_text(self.ask.cell, said) if said else self.name

    def as_guess(self, answer: Answer) -> Named:
        return self._named(Filled(answer, Source.GUESS))

    def _named(self, filled: Filled) -> Named:
        targets = [self.board.players[target] for target in filled.answer.targets]
        as_text = entry_as_text(self.ask.cell, filled)
        return Named(targets, filled.answer.result, filled.source, as_text)


class GridRow(NamedTuple):
    player: Seat
    is_reader: bool
    side: str | None  # once they are out
    squares: list[tuple[Column, Square | None]]  # None where they were out


class Grid:
    def __init__(self, board: Board) -> None:
        self.board = board
        asked = (Column(cell.night, cell.key) for cell in board.history.asks)
        self.columns = list(dict.fromkeys(asked))

    @property
    def nights(self) -> list[tuple[int, int]]:
        """Each night, with its number of columns."""
        by_night = groupby(self.columns, lambda column: column.night)
        return [(night, len(list(columns))) for night, columns in by_night]

    @cached_property
    def rows(self) -> list[GridRow]:
        flipped = self.board.history.flipped()
        return [
            GridRow(
                player,
                is_reader=seat == self.board.reader,
                side=side_of(flipped[seat]) if seat in flipped else None,
                squares=[(column, self.square(Cell(seat, *column))) for column in self.columns],
            )
            for seat, player in enumerate(self.board.players)
        ]

    def square(self, cell: Cell) -> Square | None:
        ask = self.board.history.asks.get(cell)
        return Square(self.board, ask) if ask else None
