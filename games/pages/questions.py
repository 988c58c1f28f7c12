"""A seat's form, as game/questions.html shows it."""

from typing import NamedTuple

from django.utils.translation import gettext

from engine.contract import Question
from engine.fields import Json
from games.models import Seat, Submission
from games.reads.loaded import LoadedGame


class Pick(NamedTuple):
    """What kit/pick.html takes."""

    who: Seat
    note: str
    checked: bool
    disabled: bool


def questions_of(loaded: LoadedGame, submission: Submission) -> list[Json]:
    """Every question shows the same faces, so that they keep their places from step to step."""
    form = submission.form
    standing = submission.standing
    answers = standing | submission.choices
    exclusive = submission.exclusive_keys
    shown = sorted({number for choice in form for number in choice["options"]})
    taken = {
        str(answers[choice["key"]]): choice["label"]
        for choice in form
        if choice["key"] in exclusive and choice["key"] in answers
    }
    questions: list[Json] = []
    for asked, choice in zip(submission.questions, form, strict=True):
        key = choice["key"]
        answer = answers.get(key)
        is_exclusive = key in exclusive
        notes = taken if is_exclusive else choice["warnings"]
        notes = _why_not_offered(loaded, submission, asked) | notes
        picks = [
            Pick(
                who=loaded.seats[number],
                note=notes.get(str(number), ""),
                checked=number == answer,
                disabled=number not in choice["options"],
            )
            for number in shown
        ]
        questions.append(
            {
                **choice,
                "field": f"choice-{key}",
                "answer": answer,
                "is_declined": answer is None and key in submission.declined,
                "chosen": None if answer is None else loaded.seats[answer],
                "picks": picks,
                "is_exclusive": is_exclusive,
                "standing": loaded.seats[standing[key]] if key in standing else None,
                "named_on_night": asked["repeats"].get(str(answer)),
            }
        )
    return questions


def _why_not_offered(
    loaded: LoadedGame, submission: Submission, question: Question
) -> dict[str, str]:
    notes = {str(number): gettext("last night") for number in question.get("barred", ())}
    chooser = loaded.seat_by_id(submission.seat_id)
    if chooser and chooser.number not in question["options"]:
        notes[str(chooser.number)] = gettext("you")
    return notes
