"""What has been entered for a phase, by the mod or through seat links."""

import hashlib
import json
from dataclasses import dataclass

from engine.contract import Question
from games.models import Seat, Submission
from games.reads.loaded import LoadedGame

PASS = -1
"""The answer of someone who leaves a question blank on purpose."""


@dataclass
class Entry:
    seat: Seat
    submission: Submission

    @property
    def questions(self) -> dict[str, Question]:
        return {question["key"]: question for question in self.submission.questions}

    @property
    def answers(self) -> dict[str, int]:
        """A seat or PASS for each question that has been answered."""
        passed = self.submission.passed
        if passed is None:
            passed = self.questions if self.submission.locked else []
        return {key: PASS for key in self.questions if key in passed} | dict(
            self.submission.choices
        )


def entries_of(loaded: LoadedGame) -> list[Entry]:
    if loaded.phase is None:
        return []
    forms = {form.seat_id: form for form in loaded.phase.submissions.all()}
    return [Entry(seat, forms[seat.pk]) for seat in loaded.living if seat.pk in forms]


def digest_of(entries: list[Entry]) -> str:
    """Changes with any answer, and with who holds a seat or is out."""
    seen = [[entry.seat.holder, entry.answers] for entry in entries]
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]
