"""The night form. It never looks at the worlds' odds, only at what its owner has been told."""

from collections.abc import Mapping, Sequence

from engine.contract import Choice, Choices, Question, QuestionWords
from engine.errors import WordedError
from engine.superposition.moves import Night
from engine.superposition.roles.role import Picks, Role
from engine.superposition.roles.table import ROLES
from engine.superposition.state import State
from engine.words import gettext_lazy, pgettext_lazy

KILL = "kill"
_KILL_WORDS = QuestionWords(
    pgettext_lazy("night choice", "Kill"),
    gettext_lazy("They die in the worlds where you lead the mafia."),
    gettext_lazy("Someone at random"),
    # Translators: a note beside a player whom you have named before.
    repeat=gettext_lazy("your kill on Night {night}"),
    verbs=(
        *("kill", "kills", "killed", "killing", "nk", "nightkill", "night kill"),
        *("shoot", "shoots", "murder", "murders", "attack", "attacks"),
    ),
    left_to_chance=True,
)


def words() -> dict[str, QuestionWords]:
    by_key = {KILL: _KILL_WORDS}
    for role in ROLES.values():
        by_key |= role.questions
    return by_key


def questions(state: State, seat: int) -> list[Question]:
    others = [other for other in state.worlds.living if other != seat]
    asked = []
    if state.has_kills and seat not in state.told_not_mafia:
        repeats = {
            str(target): night
            for target in others
            if (night := state.kill_nights.get((seat, target))) is not None
        }
        asked.append(Question(key=KILL, options=others, repeats=repeats))
    for role in state.setup.roles:
        if _may_hold(state, seat, role) and state.asks(role):
            asked += _questions_of(role, state, seat)
    return asked


def _questions_of(role: Role, state: State, seat: int) -> list[Question]:
    living = state.worlds.living
    earlier = state.standing.get(role.key, {}).get(seat, ())
    options = role.options(seat, living, earlier)
    if len(options) < len(role.questions):
        return []
    barred = [other for other in role.barred(earlier) if other in living]
    asked = [Question(key=key, options=options, repeats={}) for key in role.questions]
    # What would be in force after a night with no pick.
    standing = role.remembered({seat: earlier}, {}).get(seat, ())
    for question, target in zip(asked, standing, strict=False):
        if target in living:
            question["standing"] = target
    if barred:
        for question in asked:
            question["barred"] = barred
    return asked


def _may_hold(state: State, seat: int, role: Role) -> bool:
    has_flipped = role.key in state.worlds.flipped.values()
    return not has_flipped and state.told_roles.get(seat, role.key) == role.key


def check_choices(form: Sequence[Choice], choices: Choices, final: bool) -> None:
    """A role that names several players takes different ones, and all or none."""
    for role in ROLES.values():
        named = [choices[key] for key in role.questions if key in choices]
        if len(set(named)) < len(named):
            raise WordedError(role.named_twice)
        if final and 0 < len(named) < len(role.questions):
            raise WordedError(role.half_named)


def night_move(choices: Mapping[int, Choices]) -> Night:
    in_order = dict(sorted(choices.items()))
    kills = {seat: made[KILL] for seat, made in in_order.items() if KILL in made}
    return Night.of(kills, {key: _picks(role, in_order) for key, role in ROLES.items()})


def _picks(role: Role, choices: Mapping[int, Choices]) -> Picks:
    """Half a pair, which a deadline or a modkill can leave, counts as missing."""
    picks = {}
    for seat, made in choices.items():
        targets = tuple(made[key] for key in role.questions if key in made)
        if len(set(targets)) == len(role.questions):
            picks[seat] = targets
    return picks
