"""What the board's questions give back: keys and numbers, which pages put into words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.errors import RuleError
from engine.superposition.claims.history import Cell, Row
from engine.superposition.claims.story import Answer, Story


class TooLarge(RuleError):
    """The game is past the size that the board takes. It is raised before any work is done."""


class Change(NamedTuple):
    cell: Cell
    answer: Answer


class Misfit(NamedTuple):
    """The first place where a story parts from what happened."""

    event: int  # its place in `History.events`
    reason: Literal["result", "paradox", "flip", "deaths", "ended", "scoreboard"]
    seat: int | None = None  # whose result or flip is impossible, or who goes out or fails to


@dataclass(frozen=True)
class Verdict:
    misfit: Misfit | None
    changes: Sequence[Change] = ()  # each single change that makes it fit
    wrong_odds: Sequence[int] = ()  # if it fits: the seats whose claimed odds aren't its own

    @property
    def fits(self) -> bool:
        return self.misfit is None

    @property
    def suspects(self) -> list[int]:
        return sorted({change.cell.seat for change in self.changes})


@dataclass(frozen=True)
class Completion:
    status: Literal["can", "cannot", "unknown"]  # "cannot" only when it is proved
    story: Story | None = None  # for "can": one full story that fits. There may be others.


@dataclass(frozen=True)
class NameOdds:
    """Each seat's odds on the latest morning, under a story's assumptions."""

    is_exact: bool
    rows: Sequence[Row]  # by seat
    lines: Sequence[int]  # by seat: the likeliest of that morning's lines, each given once


@dataclass(frozen=True)
class Fate:
    """A side that a seat may flip on, if it is voted out now."""

    side: str
    chance: float  # in thousandths
    # The chance, in thousandths, that each other seat then goes out too. Only those above 0.
    others: Mapping[int, float]
    winner: str | None = None  # the side that then wins for sure


@dataclass(frozen=True)
class IfVotedOut:
    is_exact: bool
    sides: Mapping[str, Fate]  # by TOWN and MAFIA, if it is possible


@dataclass(frozen=True)
class IfKilling:
    is_exact: bool
    before: Row
    after: Mapping[int, Row]  # the seat's own odds, by target, if nobody else's choice counted


@dataclass(frozen=True)
class Fact:
    """Something that is sure. `meaning.py` lists the keys, and what each one holds."""

    key: str
    numbers: Mapping[str, float] = field(default_factory=dict)
    seats: Sequence[int] = ()


Exposure = Literal["caught", "catchable", "safe", "unknown"]
"""Caught: that day's claims proved that someone lied. Catchable: they would have, had everyone
else told the truth. Safe: not even then."""


@dataclass(frozen=True)
class Hindsight:
    """A claim, once the secrets are out."""

    lies: Sequence[Change]  # each false cell, with its true answer
    true_odds: Row | None  # if the claimed odds were false
    exposure: Exposure | None = None  # for a false claim

    @property
    def is_true(self) -> bool:
        return not self.lies and self.true_odds is None
