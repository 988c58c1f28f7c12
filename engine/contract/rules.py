"""The part of a variant that plays a game, and says who is told what."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from engine.contract.data import (
    Choice,
    Choices,
    Ending,
    FormWords,
    M,
    News,
    Outcome,
    Preset,
    Question,
    QuestionWords,
    S,
    SeatView,
    Turn,
)
from engine.fields import Json
from engine.house_rules import HouseRule
from engine.voting import Count, Thresholds, majority


class CastRole(Protocol):
    """A role that a set-up can add, as pages show it."""

    key: str
    option: HouseRule
    questions: Mapping[str, QuestionWords]
    title: str
    named: str
    blurb: str  # a few words, under its picture
    ability: str
    example: str

    @property
    def switch(self) -> str:
        """The key of the option that adds it."""
        return self.option.key

    def asks_on(self, night: int) -> bool: ...


class Rules(Protocol[S, M]):
    """S is a state and M is a move. Neither is ever changed in place."""

    key: str
    title: str
    blurb: str
    sizes: range
    house_rules: Sequence[HouseRule]
    classic: Preset
    practice: Preset
    results: Sequence[str]
    has_sides: bool  # whether a player wins with a side, so that a result can be unfair
    needs_every_vote: bool = False  # a day's move holds who voted for whom, not only who won
    has_claims: bool = False  # players can tell their nights, and test what others tell
    modkill_warning: str
    odds_columns: Mapping[str, str] = {}  # a scoreboard's keys in order, with their headings

    @property
    def options(self) -> Sequence[HouseRule]:
        return ()

    @property
    def cast(self) -> Sequence[CastRole]:
        return ()

    @property
    def question_words(self) -> Mapping[str, QuestionWords]:
        """By the question's key."""

    def role_title(self, role: str) -> str:
        """Of a role that a seat can flip."""
        return role

    def plain_role_title(self, role: str) -> str:
        """For newcomers, who need no ranks."""
        return self.role_title(role)

    def mafia_at_end(self, facts: Json) -> frozenset[int]:
        """The seats that end as mafia, by the facts of an ending. It needs `has_sides`."""
        return frozenset()

    def describe(self, options: Json) -> str: ...

    def suggested_options(self, size: int) -> Json:
        return {}

    def open(self, header: Json) -> S:
        """Check a new game's set-up, and return its first state. Raises RuleError."""

    def apply(self, state: S, move: M) -> Outcome[S, M]:
        """Play a move, drawing the outcomes that it leaves out. Raises RuleError."""

    def turn(self, state: S) -> Turn: ...

    def living(self, state: S) -> list[int]: ...

    def thresholds(self, living: int, house_rules: Json | None = None) -> Thresholds:
        return Thresholds(majority(living), majority(living))

    def questions(self, state: S, seat: int) -> list[Question]:
        """What a seat is asked in this phase. It depends only on what the seat has been told."""

    def worded(self, question: Question) -> Choice:
        return self.question_words[question["key"]].put_to(question)

    def form(self, state: S, seat: int) -> list[Choice]:
        return [self.worded(question) for question in self.questions(state, seat)]

    def form_words(self, phase_kind: str) -> FormWords:
        return FormWords()

    def check_choices(self, form: Sequence[Choice], choices: Choices, final: bool) -> None:
        """Raise RuleError for answers that are each allowed, but not together."""
        return None

    def form_move(self, state: S, choices: Mapping[int, Choices]) -> M: ...

    def day_move(self, state: S, chosen: int | None, votes: Mapping[int, int]) -> M: ...

    def modkill_move(self, seat: int) -> M: ...

    def ends_the_day(self, modkill: M) -> bool:
        return False

    def welcome(self, state: S) -> list[News]: ...

    def news(self, before: S, outcome: Outcome[S, M]) -> list[News]: ...

    def with_titles(self, data: Json) -> Json:
        """A piece of news's data, with a title beside each key of a role or a phase."""
        return data

    def ending(self, state: S, forfeited: frozenset[int] = frozenset()) -> Ending | None:
        """The `forfeited` can't win: their modkill came too late for any move to hold it."""

    def summary(self, facts: Any) -> Mapping[str, Any]:
        """Word the facts of an ending."""

    def narrate(self, happening: Any, names: Sequence[str]) -> str:
        """One sentence of a story, for a variant whose news holds stories."""
        return ""

    def card(
        self, view: SeatView, count: Count | None, choices: Mapping[int, Choices] | None
    ) -> Mapping[str, object] | None:
        """What a seat sees of itself, given the phase's votes or its public choices so far."""

    def practice_news(self, before: S, outcome: Outcome[S, M], seat: int) -> News | None:
        """What a move teaches a seat in a practice game. A real game must keep it secret."""
        return None
