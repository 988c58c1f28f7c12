"""What the board's routes take and give. Odds are in thousandths, as a claim's are."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from engine.superposition.claims.history import Cell, Row
from engine.superposition.claims.story import Answer
from games.api.paging import Whole
from games.claims.reads.board import Filled, Source

_MOST_CELLS = 2500  # more than the largest board has


class BoardCell(BaseModel):
    model_config = ConfigDict(extra="forbid")

    seat: Whole
    night: Whole
    key: str = Field(description="`kill`, or a role's key.")

    @property
    def cell(self) -> Cell:
        return Cell(self.seat, self.night, self.key)


class BoardAnswer(BoardCell):
    targets: list[Whole] = Field([], max_length=2, description="With none, it names nobody.")
    result: Literal["town", "mafia"] | None = None

    @classmethod
    def of(cls, cell: Cell, answer: Answer) -> Self:
        return cls.model_validate(cell._asdict() | answer._asdict())


class NewEntry(BoardAnswer):
    source: Literal["said", "guess"] = "guess"

    @property
    def filled(self) -> Filled:
        return Filled(Answer(tuple(sorted(self.targets)), self.result), Source(self.source))


class BoardEdits(BaseModel):
    model_config = ConfigDict(extra="forbid")

    entries: list[NewEntry] = Field([], max_length=_MOST_CELLS)
    remove: list[BoardCell] = Field([], max_length=_MOST_CELLS, description="Entries to take back.")


class BoardSquare(BoardCell):
    options: list[int]
    size: int = Field(description="How many different seats an answer names.")
    is_optional: bool
    source: Source | None = Field(description="Null for a blank.")
    targets: list[int] = []
    result: str | None = None


class BoardFact(BaseModel):
    key: str
    numbers: dict[str, float]


class BoardView(BaseModel):
    squares: list[BoardSquare]
    blanks: int
    facts: list[BoardFact] = Field(description="What your own odds tell you for sure.")


class BoardMisfit(BaseModel):
    event: int = Field(description="Its place among the nights, days and modkills, from 0.")
    reason: str
    seat: int | None


class BoardCheck(BaseModel):
    status: Literal["fits", "does_not_fit", "can", "cannot", "unknown", "clash"] = Field(
        description="The first two are for a full board. `unknown` says nothing about anyone."
    )
    misfit: BoardMisfit | None = None
    changes: list[BoardAnswer] = Field(default=[], description="Any one of them would make it fit.")
    suspects: list[int] = []
    wrong_odds: list[int] = Field(default=[], description="It fits, but not with their odds.")
    clash: BoardCell | None = Field(default=None, description="It repeats the night next to it.")


class SeatOdds(BaseModel):
    seat: int
    mafia: float
    dead: float

    @classmethod
    def of(cls, seat: int, row: Row) -> Self:
        return cls(seat=seat, mafia=row.mafia, dead=row.dead)


class BoardRows(BaseModel):
    is_exact: bool
    rows: list[SeatOdds] = Field(description="On the latest morning.")


class BoardFate(BaseModel):
    chance: float
    others: dict[int, float] = Field(description="The chance that each then goes out too.")
    winner: str | None


class IfVotedOutView(BaseModel):
    is_exact: bool
    sides: dict[str, BoardFate] = Field(description="By the side that they may flip.")


class IfKillingView(BaseModel):
    is_exact: bool
    before: SeatOdds
    after: dict[int, SeatOdds] = Field(description="By target, leaving out others' choices.")
