"""A claim's questions take their words and their order from the night's form."""

from collections.abc import Iterable

from django.utils.translation import gettext, gettext_noop

from engine.contract import QuestionWords
from engine.superposition import forms
from engine.superposition.claims.history import Cell, History, Row, question_keys
from engine.superposition.claims.story import ClaimError
from engine.superposition.setup import NAMED
from games.refusals import Code, Refusal

_CERTAIN = 1000
_WRONG_NIGHTS = gettext_noop("A claim covers each night that has ended, and no other.")
_FAULTS = {
    "missing": gettext_noop("Night {night} needs an answer for “{label}”."),
    "not_asked": gettext_noop("Night {night} has no such question."),
    "target": gettext_noop("On Night {night}, “{label}” names someone who couldn't be chosen."),
    "pair": gettext_noop("On Night {night}, “{label}” takes two different players, or nobody."),
    "result": gettext_noop(
        "On Night {night}, an investigation needs its result, and nothing else has one."
    ),
    "repeat": gettext_noop(
        "On Night {night}, “{label}” can't name the same player two nights running."
    ),
    "odds": gettext_noop("Odds are whole thousandths from 0 to 1000, or 0.5 or 999.5."),
}


def words_of(key: str) -> list[QuestionWords]:
    """One for each seat that the answer names."""
    words = forms.words()
    return [words[each] for each in question_keys(key)]


def label_of(key: str) -> str:
    first = words_of(key)[0]
    return first.group or first.label


def in_form_order(cells: Iterable[Cell]) -> list[Cell]:
    """A database may give back the keys of stored JSON in any order."""
    order = list(forms.words())
    return sorted(cells, key=lambda cell: (cell.night, order.index(question_keys(cell.key)[0])))


def odds_on_offer(history: History) -> list[Row]:
    """The latest scoreboard's rows, as any other odds would be a lie that everyone could see."""
    if history.setup.scoreboard == NAMED:
        return []
    lines = history.scoreboard(len(history.nights) - 1)
    return sorted({line.row for line in lines if line.row.dead < _CERTAIN})


def refusal_of(error: ClaimError) -> Refusal:
    sentence = gettext(_FAULTS.get(error.reason, _WRONG_NIGHTS))
    if cell := error.cell:
        label = "" if error.reason == "not_asked" else label_of(cell.key)
        sentence = sentence.format(night=cell.night, label=label)
    return Refusal(Code.INVALID, sentence)
