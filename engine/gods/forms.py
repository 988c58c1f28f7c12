"""The form for appointing a realm, and the one for pointing."""

from collections.abc import Mapping, Sequence
from functools import partial

from engine.contract import Choice, Choices, Question, QuestionWords
from engine.errors import WordedError
from engine.gods.jobs import MOST_MAFIA, JobCounts
from engine.gods.moves import Appoint, Move, Night
from engine.gods.realm import GHOST, MAFIA, MEDIC, NECROMANCER, PRIEST
from engine.gods.state import State
from engine.lists import in_words
from engine.words import gettext, gettext_lazy, lazy, ngettext, pgettext_lazy

POINT = "point"
CAL = "cal"


def _numbered_mafia(number: int) -> str:
    return gettext("Mafia {number}").format(number=number)


_LATER_MAFIA = [
    gettext_lazy("Second mafia"),
    gettext_lazy("Third mafia"),
    gettext_lazy("Fourth mafia"),
    gettext_lazy("Fifth mafia"),
    gettext_lazy("Sixth mafia"),
    gettext_lazy("Seventh mafia"),
    gettext_lazy("Eighth mafia"),
    gettext_lazy("Ninth mafia"),
    *(lazy(partial(_numbered_mafia, number)) for number in range(10, MOST_MAFIA + 1)),
]
# All that any game may have. A job that has one holder is its own key.
VACANCIES = {
    "mafia-1": (
        MAFIA,
        gettext_lazy("First mafia"),
        gettext_lazy("The mafia kill whoever most of them point at."),
    ),
    **{f"mafia-{number}": (MAFIA, label, "") for number, label in enumerate(_LATER_MAFIA, 2)},
    MAFIA: (MAFIA, pgettext_lazy("job", "Mafia"), gettext_lazy("Kills whoever they point at.")),
    GHOST: (GHOST, pgettext_lazy("job", "Ghost"), gettext_lazy("Starts dead.")),
    MEDIC: (MEDIC, pgettext_lazy("job", "Medic"), gettext_lazy("Saves whoever they point at.")),
    NECROMANCER: (
        NECROMANCER,
        pgettext_lazy("job", "Necromancer"),
        gettext_lazy("Raises the dead, who then vote with them."),
    ),
    PRIEST: (PRIEST, pgettext_lazy("job", "Priest"), gettext_lazy("Lays the undead to rest.")),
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
        key: QuestionWords(
            label, hint, gettext_lazy("Still missing"), verbs=_JOB_VERBS[job], left_to_chance=True
        )
        for key, (job, label, hint) in VACANCIES.items()
    },
    CAL: QuestionWords(
        # Translators: "Cal" is a made-up title, which a god gives to one player.
        gettext_lazy("Your Cal"),
        gettext_lazy("An honour with no effect."),
        gettext_lazy("Nobody"),
        verbs=("cal",),
        is_optional=True,
        has_effect=False,
    ),
    POINT: QuestionWords(
        gettext_lazy("Point at"),
        gettext_lazy("Everyone sees it at once, and it is final."),
        gettext_lazy("Nobody: I pass"),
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
            # Translators: two jobs, as the form labels them.
            refusal = gettext("One player can't be both “{first}” and “{second}”.")
            raise WordedError(refusal.format(first=holders[seat]["label"], second=post["label"]))
    missing = [post["label"] for post in posts if post["key"] not in choices]
    if final and missing:
        refusal = ngettext(
            "Your realm is still missing a job: {jobs}.",
            "Your realm is still missing some jobs: {jobs}.",
            len(missing),
        )
        raise WordedError(refusal.format(jobs=in_words(missing)))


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
