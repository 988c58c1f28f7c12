"""How a bot plays. It has its own odds and results to go on, and the public count."""

from collections.abc import Sequence
from random import Random

from engine.contract import BotVote, Choice, Choices, SeatView
from engine.superposition.forms import KILL
from engine.superposition.role_keys import MAFIA, TOWN
from engine.superposition.roles.table import ROLES
from engine.superposition.shapes import ODDS, RESULT
from engine.voting import Count
from engine.wagons import pick_wagon

_LINES = {
    "wanted": (
        "If I'm the cop, {name} is mafia.",
        "I looked into {name}, and I didn't like what I found.",
        "In every world where I wear the badge, {name} is guilty.",
    ),
    "hunch": (
        "Something about {name} is off in too many worlds.",
        "No proof, just a feeling about {name}.",
        "Let's see what {name} collapses into.",
        "I'd like to hear from {name}.",
        "Somebody has to be observed first. {name}?",
    ),
    "follow": (
        "I can go along with {name}.",
        "The table seems to have settled on {name}.",
        "Seeing a role will tell us more than talk. {name} it is.",
        "Sorry, {name}. Nothing personal.",
        "Fine. {name} works for me.",
    ),
    "no_lynch": (
        "We won't agree on anyone today.",
        "I don't see a majority here. Let's sleep on it.",
    ),
}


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
    picked = pick_wagon(view, count, *sides, pressed, rng)
    return BotVote(picked[0], rng.choice(_LINES[picked[1]])) if picked else None
