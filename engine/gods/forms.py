"""The form for appointing a realm, and the one for pointing."""

from collections.abc import Mapping, Sequence

from engine.contract import Choice, Choices, Question, QuestionWords
from engine.errors import RuleError
from engine.gods.jobs import MOST_MAFIA, JobCounts
from engine.gods.moves import Appoint, Move, Night
from engine.gods.realm import GHOST, MAFIA, MEDIC, NECROMANCER, PRIEST
from engine.gods.state import State

POINT = "point"
CAL = "cal"
_ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth")
_LATER_MAFIA = [
    *(f"{ordinal} mafia" for ordinal in _ORDINALS),
    *(f"Mafia {number}" for number in range(len(_ORDINALS) + 2, MOST_MAFIA + 1)),
]
# All that any game may have. A job that has one holder is its own key.
VACANCIES = {
    "mafia-1": (MAFIA, "First mafia", "The mafia kill whoever most of them point at."),
    **{f"mafia-{number}": (MAFIA, label, "") for number, label in enumerate(_LATER_MAFIA, 2)},
    MAFIA: (MAFIA, "Mafia", "Kills whoever they point at."),
    GHOST: (GHOST, "Ghost", "Starts dead."),
    MEDIC: (MEDIC, "Medic", "Saves whoever they point at."),
    NECROMANCER: (NECROMANCER, "Necromancer", "Raises the dead, who then vote with them."),
    PRIEST: (PRIEST, "Priest", "Lays the undead to rest."),
}
_JOB_VERBS = {
    MAFIA: ("mafia", "scum", "mafiosi"),
    GHOST: ("ghost",),
    MEDIC: ("medic", "doctor", "doc"),
    NECROMANCER: ("necromancer", "necro"),
    PRIEST: ("priest",),
}
WORDS = {
    **{
        key: QuestionWords(label, hint, "Still missing", verbs=_JOB_VERBS[job], left_to_chance=True)
        for key, (job, label, hint) in VACANCIES.items()
    },
    CAL: QuestionWords(
        "Your Cal",
        "An honour with no effect.",
        "Nobody",
        verbs=("cal",),
        is_optional=True,
        has_effect=False,
    ),
    POINT: QuestionWords(
        "Point at",
        "Everyone sees it at once, and it is final.",
        "Nobody: I pass",
        verbs=("point", "points", "pointed", "pointing"),
    ),
}


def _vacancies(counts: JobCounts) -> list[str]:
    return [
        job if count == 1 else f"{job}-{number}"
        for job, count in counts.items()
        for number in range(1, count + 1)
    ]


def questions(state: State, seat: int) -> list[Question]:
    keys = [POINT] if state.realms else [*_vacancies(state.job_counts), CAL]
    seats = state.living if state.realms else range(len(state.roster))
    others = [other for other in seats if other != seat]
    return [Question(key=key, options=list(others), repeats={}) for key in keys]


def form(state: State, seat: int) -> list[Choice]:
    return [WORDS[question["key"]].put_to(question) for question in questions(state, seat)]


def check_choices(form: Sequence[Choice], choices: Choices, final: bool) -> None:
    posts = [choice for choice in form if choice["key"] in VACANCIES]
    holders: dict[int, Choice] = {}
    for post in posts:
        seat = choices.get(post["key"])
        if seat is not None and holders.setdefault(seat, post) is not post:
            first = holders[seat]["label"].lower()
            raise RuleError(
                f"one player can't be both your {first} and your {post['label'].lower()}"
            )
    missing = [post["label"].lower() for post in posts if post["key"] not in choices]
    if final and missing:
        raise RuleError(f"your realm is still missing its {', '.join(missing)}")


def form_move(state: State, choices: Mapping[int, Choices]) -> Move:
    def answers(key: str) -> dict[int, int]:
        return {seat: made[key] for seat, made in sorted(choices.items()) if key in made}

    if state.realms:
        return Night(answers(POINT))
    jobs = {
        god: {seat: VACANCIES[key][0] for key, seat in made.items() if key in VACANCIES}
        for god, made in choices.items()
    }
    return Appoint(jobs, answers(CAL))
