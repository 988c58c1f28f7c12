"""How a bot plays. It has its own odds and results to go on, and the public count."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.contract import BotVote, Choice, Choices, SeatView
from engine.superposition.claims.history import History
from engine.superposition.claims.story import Answer, Claim
from engine.superposition.forms import KILL
from engine.superposition.role_keys import MAFIA, TOWN
from engine.superposition.roles.table import ROLES
from engine.superposition.setup import NAMED
from engine.superposition.shapes import ODDS, RESULT
from engine.voting import Count
from engine.wagons import pick_wagon
from engine.words import gettext, gettext_noop

_LINES = {
    "wanted": (
        gettext_noop("If I'm the cop, {name} is mafia."),
        gettext_noop("I looked into {name}, and I didn't like what I found."),
        gettext_noop("If I wear the badge, {name} is guilty."),
    ),
    "hunch": (
        gettext_noop("Something about {name} is off."),
        gettext_noop("No proof, just a feeling about {name}."),
        gettext_noop("Let's see what {name} turns out to be."),
        gettext_noop("I keep coming back to {name}."),
        gettext_noop("Somebody has to go. {name}?"),
    ),
    "follow": (
        gettext_noop("I can go along with {name}."),
        gettext_noop("The table seems to have settled on {name}."),
        gettext_noop("Seeing a role will tell us more than talk. {name} it is."),
        gettext_noop("Sorry, {name}. Nothing personal."),
        gettext_noop("Fine. {name} works for me."),
    ),
    "cannot_fit": (
        gettext_noop("I can make the scoreboard add up, but not with what {name} claims."),
        gettext_noop("My numbers work until I put in the story that {name} tells."),
    ),
    "likely_mafia": (
        gettext_noop("Going by the claims, {name} is the best bet for mafia."),
        gettext_noop("I put the claims together, and they point at {name}."),
    ),
    "self_defence": (
        gettext_noop("If it's between me and {name}, I know my answer."),
        gettext_noop("I can count votes too. {name}, before it's me."),
    ),
    "no_lynch": (
        gettext_noop("We won't agree on anyone today."),
        gettext_noop("I don't see a majority here. Let's sleep on it."),
    ),
}

OTHER_SIDE = {MAFIA: TOWN, TOWN: MAFIA}
_LIKELY_MAFIA = 500  # in thousandths
_VERY_LIKELY_MAFIA = 700


def _mafia_odds(view: SeatView) -> int:
    told = ODDS.latest(view)
    return told["mafia"]["permille"] if told else 0


def is_lying(view: SeatView) -> bool:
    return _mafia_odds(view) > _LIKELY_MAFIA


def _results(view: SeatView) -> dict[int, str]:
    return {told["target"]: told["result"] for told in RESULT.heard(view)}


def choose(view: SeatView, form: Sequence[Choice], made: Choices, rng: Random) -> dict[str, int]:
    chosen: dict[str, int] = {}
    for choice in form:
        key = choice["key"]
        if key == KILL:
            chosen[key] = _kill(view, choice, rng)
        else:
            role = next(role for role in ROLES.values() if key in role.questions)
            chosen[key] = role.bot_choice(view, choice, chosen | dict(made), rng)
    return chosen | dict(made)


def _kill(view: SeatView, choice: Choice, rng: Random) -> int:
    # A new victim costs the worlds in which they were a partner. That pays only for a bot that is
    # going to be mafia anyway.
    options = choice["options"]
    repeats = _mafia_odds(view) <= _VERY_LIKELY_MAFIA
    best = [seat for seat in options if (str(seat) in choice["warnings"]) == repeats]
    return rng.choice(best or options)


def vote(view: SeatView, count: Count, pressed: bool, rng: Random) -> BotVote | None:
    results = _results(view)
    guilty, cleared = ([s for s in view.living if results.get(s) == r] for r in (MAFIA, TOWN))
    # A bot that is probably mafia wants the town lynched, and lies about why.
    sides = (cleared, guilty) if is_lying(view) else (guilty, cleared)
    picked = pick_wagon(view, count, *sides, pressed, rng, spared(view))
    return worded(*picked, rng) if picked else None


def spared(view: SeatView) -> Sequence[int]:
    """A table's only person lives to see a night with kills."""
    told = ODDS.latest(view)
    is_first_day = told is not None and told["day"] == 1
    return view.people if is_first_day and len(view.people) == 1 and len(view.living) > 2 else ()


def worded(candidate: int, reason: str, rng: Random) -> BotVote:
    return BotVote(candidate, gettext(rng.choice(_LINES[reason])), reason)


def claim(view: SeatView, history: History, truth: Claim) -> Claim:
    """A bot that is probably mafia turns its results round, and its odds unless all see them."""
    if not is_lying(view):
        return truth
    answers = {cell: turned_round(answer) for cell, answer in truth.answers.items()}
    odds = truth.odds
    if odds and history.setup.scoreboard != NAMED:
        # A row that isn't on the scoreboard would fool nobody.
        town = 1000 - odds.mafia
        rows = [line.row for line in history.scoreboard(-1) if line.row.dead < 1000]
        odds = min(rows, key=lambda row: abs(row.mafia - town))
    return replace(truth, answers=answers, odds=odds)


def turned_round(answer: Answer) -> Answer:
    return answer._replace(result=OTHER_SIDE[answer.result]) if answer.result else answer
