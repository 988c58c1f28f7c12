"""The part of a variant that looks back on a game, and checks its draws."""

from collections.abc import Iterator, Sequence
from typing import Generic, Protocol, TypedDict, TypeVar

from engine.fields import Json
from engine.odds import Odds
from engine.phases import PhaseKey, phase_title
from engine.verification import Redraw
from engine.words import gettext


class ReviewStep(TypedDict):
    phase: PhaseKey | None  # None at the start
    modkills: int | None


def step_label(step: ReviewStep, names: Sequence[str]) -> str:
    if step["modkills"] is not None:
        return gettext("Modkill of {player}").format(player=names[step["modkills"]])
    return phase_title(step["phase"]) if step["phase"] else gettext("The start")


StepT = TypeVar("StepT", bound=ReviewStep)
S_contra = TypeVar("S_contra", contravariant=True)
M_contra = TypeVar("M_contra", contravariant=True)
R = TypeVar("R")


class Reviewed(TypedDict, Generic[StepT]):
    """What every variant's review holds. Each adds what its own templates show.

    It is stored once for every language and theme, so it holds keys, numbers and names alone.
    """

    steps: list[StepT]


class SeatOdds(TypedDict):
    name: str
    steps: list[dict[str, Odds]]  # each has the same keys, one for each line of a chart


class Review(Protocol[S_contra, M_contra, R]):
    """R is the variant's `Reviewed`. A trail is each state, with the move that led to it."""

    def redraw_set_up(self, record: Json) -> Iterator[Redraw]:
        """Make again the draws that come before a record's first event."""
        return iter(())

    def redraw(self, before: S_contra, move: M_contra) -> Iterator[Redraw]:
        """Make a recorded move's draws again, in order. Raises RuleError for a bad choice."""
        return iter(())

    def review(self, trail: Sequence[tuple[S_contra, M_contra | None]]) -> R:
        """What a replay page shows."""

    def spreadsheet(self, reviewed: R) -> Iterator[list[str | int]]: ...

    def worlds_left(self, reviewed: R) -> list[int]:
        """At each step, in a game with worlds."""
        return []

    def odds_by_seat(self, reviewed: R) -> list[SeatOdds]:
        return []

    def browse(
        self, state: S_contra, claims: Sequence[tuple[int, str]], first: int, size: int
    ) -> Json | None:
        """A page of the worlds in which the claims hold, or None for a game without worlds."""
        return None
