"""What a lesson's page shows, and the game that the home page plays."""

from collections.abc import Sequence
from urllib.parse import urlencode

from engine.fields import Json
from engine.lessons import NEXT, Lesson, Step, superposition
from engine.phases import phase_title
from games.languages import theme_query
from games.pages.cast import cast_of

SEPARATOR = "-"


def query(answers: Sequence[str]) -> str:
    asked = theme_query() | ({"steps": SEPARATOR.join(answers)} if answers else {})
    return f"?{urlencode(asked)}" if asked else ""


def page(lesson: Lesson, step: Step, answers: Sequence[str]) -> Json:
    cast = cast_of(lesson.names)
    offered = lesson.answers_to(step)
    seat = step.facts.get("seat")
    return {
        "player": cast[seat] if isinstance(seat, int) else None,
        "step": step,
        "board": step.board,
        "facts": step.facts,
        "phase_title": phase_title(step.phase),
        "is_night": bool(answers) and step.phase["kind"] == "night" and not step.is_last,
        "cast": cast,
        "options": [
            (cast[seat], query([*answers, answer]))
            for answer, seat in offered.items()
            if answer != NEXT
        ],
        "onward": query([*answers, NEXT]) if NEXT in offered else None,
        "back": query(answers[:-1]) if answers else None,
    }


def showcase() -> Json:
    """One path through the lesson, at its end. Each world knows which move removed it."""
    lesson = superposition.LESSON
    return {"board": lesson.follow(superposition.SHOWCASE)[-1].board, "cast": cast_of(lesson.names)}
