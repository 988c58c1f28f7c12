"""A lesson keeps no state: it is played again from the start, with the answers given so far."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field

from engine.phases import PhaseKey
from engine.words import pgettext

LEARNER = 0
NEXT = "next"  # the answer to a step that offers no choice


@dataclass(frozen=True)
class Step:
    key: str
    phase: PhaseKey
    board: object  # what the lesson keeps in view
    facts: Mapping[str, object] = field(default_factory=dict)
    options: Sequence[int] = ()  # seats
    is_last: bool = False


Script = Generator[Step, int, None]
"""Yields each step, and is sent the seat that was chosen there."""


@dataclass(frozen=True)
class Lesson:
    roster: tuple[str, ...]  # an answer is one of these, in any language
    script: Callable[[], Script]

    @property
    def names(self) -> tuple[str, ...]:
        return (pgettext("the learner's name in a lesson", "You"), *self.roster[1:])

    def answers_to(self, step: Step) -> dict[str, int]:
        if step.is_last:
            return {}
        return {self.roster[seat].lower(): seat for seat in step.options} or {NEXT: LEARNER}

    def follow(self, answers: Sequence[str]) -> list[Step]:
        """The steps so far. They stop at the first answer that wasn't on offer."""
        script = self.script()
        steps = [next(script)]
        for answer in answers:
            offered = self.answers_to(steps[-1])
            if answer not in offered:
                break
            steps.append(script.send(offered[answer]))
        return steps
