"""What every variant offers, so that callers never ask which game is being played."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Literal, Protocol, TypedDict, TypeVar

from engine.fields import Json, Roster
from engine.house_rules import HouseRule
from engine.voting import Count, Thresholds

S = TypeVar("S")
M = TypeVar("M")

Audience = Literal["everyone", "mods"] | int
"""A number is the one seat that is told."""


@dataclass(frozen=True)
class News:
    """Something that an audience is told. `data` is JSON, and refers to seats by number."""

    audience: Audience
    kind: str
    data: Json


@dataclass(frozen=True)
class Turn:
    """The phase that a state is waiting for. All of it is public."""

    kind: Literal["day", "night"]
    number: int
    thread_open: bool
    has_twilight: bool = False
    lot_due: bool = False


class Choice(TypedDict):
    """One question on a seat's form. The answer is a seat, or nothing."""

    key: str
    label: str
    help: str
    blank: str
    options: list[int]
    warnings: dict[str, str]  # keyed by seat number, as text, to survive JSON


@dataclass(frozen=True)
class Outcome(Generic[S, M]):
    state: S
    move: M  # with everything that was drawn filled in


@dataclass(frozen=True)
class Ending:
    winners: frozenset[int]
    summary: Json  # public from now on


@dataclass(frozen=True)
class BotView:
    """All that a bot may know: what its seat has been told, and what is public."""

    seat: int
    living: Sequence[int]
    news: Sequence[News]
    people: Sequence[int] = field(default=())


@dataclass(frozen=True)
class BotVote:
    candidate: int
    line: str  # "{name}" stands for the candidate


class Variant(Protocol[S, M]):
    """S is a state and M is a move. Neither is ever changed in place."""

    key: str
    title: str
    house_rules: Sequence[HouseRule]

    def start(self, record: Json) -> S:
        """Check a record's set-up, and return the state before its first event."""

    def apply(self, state: S, move: M) -> Outcome[S, M]:
        """Play a move, drawing the outcomes that it leaves out. Raises RuleError."""

    # Playing

    def turn(self, state: S) -> Turn: ...

    def living(self, state: S) -> list[int]: ...

    def thresholds(self, living: int) -> Thresholds: ...

    def form(self, state: S, seat: int) -> list[Choice]:
        """What a seat is asked tonight. It depends only on what the seat has been told."""

    def night_move(self, state: S, choices: Mapping[int, Mapping[str, int]]) -> M: ...

    def day_move(self, state: S, chosen: int | None, votes: Mapping[int, int]) -> M: ...

    def welcome(self, state: S) -> list[News]: ...

    def news(self, before: S, outcome: Outcome[S, M]) -> list[News]: ...

    def ending(self, state: S) -> Ending | None: ...

    # Bots

    def bot_choices(self, view: BotView, form: Sequence[Choice], rng: Random) -> dict[str, int]: ...

    def bot_vote(self, view: BotView, count: Count, pressed: bool, rng: Random) -> BotVote | None:
        """A new vote, or None to stay. When `pressed`, the table needs a decision."""

    # Records and storage

    def read_move(self, event: Json, roster: Roster) -> M: ...

    def write_move(self, move: M, roster: Roster) -> Json: ...

    def step(self, state: S, move: M | None) -> Json:
        """One entry of a replay. It holds every secret."""

    def account(self, steps: Sequence[Json]) -> Iterator[str]:
        """The lines of a replay, for a person to read."""

    def dump(self, state: S) -> Json: ...

    def load(self, record: Json, stored: Json) -> S | None:
        """Undo `dump`. None means another version: replay the record instead."""
