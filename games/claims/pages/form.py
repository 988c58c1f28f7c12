"""The claim form. Only its ticks are the seat's own: its questions come from public facts."""

from dataclasses import replace
from functools import cached_property

from engine.fields import Json
from engine.superposition.claims.history import Ask, Row, question_keys
from engine.superposition.claims.story import NOBODY, Claim
from engine.superposition.role_keys import COP
from games.claims.pages import wording
from games.claims.reads.claims import latest_claims, truth_of
from games.claims.reads.history import public_history
from games.claims.reads.questions import label_of, odds_on_offer, words_of
from games.models import Seat
from games.reads.loaded import LoadedGame

MOST_FACES = 30  # with more, a question is a list of names, which is far quicker to draw


def answer_field(night: int, question_key: str) -> str:
    return f"night-{night}-{question_key}"


def result_field(night: int) -> str:
    return f"result-{night}"


class ClaimForm:
    def __init__(self, loaded: LoadedGame, seat: Seat, draft: Claim | None = None) -> None:
        """It shows the truth, but for what a `draft` says."""
        self._loaded = loaded
        self._seat = seat
        self._draft = draft
        self._history = public_history(loaded)

    @property
    def day(self) -> int:
        return len(self._history.nights)

    @cached_property
    def nights(self) -> list[Json]:
        nights: dict[int, list[Json]] = {}
        for ask in self._history.asks_of(self._seat.number):
            nights.setdefault(ask.cell.night, []).append(self._asked(ask))
        return [{"number": number, "asks": asks} for number, asks in nights.items()]

    @cached_property
    def rows(self) -> list[Json]:
        return [
            {"value": row_value(row), "is_chosen": row == self._shown.odds, **wording.odds_of(row)}
            for row in odds_on_offer(self._history)
        ]

    @cached_property
    def standing(self) -> Claim | None:
        posted = latest_claims(self._loaded).get(self._seat.number)
        return posted and posted.claim

    @property
    def departs_from_standing(self) -> bool:
        """So that whoever lied yesterday can keep their story straight."""
        said = self.standing.answers if self.standing else {}
        return any(self._shown.answers[cell] != answer for cell, answer in said.items())

    @cached_property
    def _shown(self) -> Claim:
        truth = truth_of(self._loaded, self._history, self._seat)
        draft = self._draft
        if draft is None:
            return truth
        odds = draft.odds if draft.nights == truth.nights else truth.odds
        return replace(truth, answers={**truth.answers, **draft.answers}, odds=odds)

    def _asked(self, ask: Ask) -> Json:
        _, night, key = ask.cell
        answer = self._shown.answers.get(ask.cell, NOBODY)
        questions = [
            {
                "field": answer_field(night, question_key),
                "label": words.label,
                "blank": words.blank if ask.is_optional else "",
                "chosen": answer.targets[place] if place < len(answer.targets) else None,
                "is_blank": place >= len(answer.targets),
            }
            for place, (question_key, words) in enumerate(
                zip(question_keys(key), words_of(key), strict=True)
            )
        ]
        return {
            "label": label_of(key),
            "questions": questions,
            "options": [self._loaded.seats[number] for number in ask.options],
            "has_faces": len(ask.options) <= MOST_FACES,
            "result_field": result_field(night) if key == COP else "",
            "result": answer.result,
        }


def row_value(row: Row) -> str:
    return f"{row.mafia:g} {row.dead:g}"
