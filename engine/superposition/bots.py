"""How a bot plays. It has its own odds and results to go on, and the public count."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.contract import BotVote, Choice, Choices, SeatView
from engine.superposition.forms import KILL
from engine.superposition.roles import MAFIA, TOWN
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
        "A flip will tell us more than talk. {name} it is.",
        "Sorry, {name}. Nothing personal.",
        "Fine. {name} works for me.",
    ),
    "no_lynch": (
        "We won't agree on anyone today.",
        "I don't see a majority here. Let's sleep on it.",
    ),
}


@dataclass(frozen=True)
class _Beliefs:
    leans_mafia: bool
    results: dict[int, str]

    @classmethod
    def of(cls, view: SeatView) -> "_Beliefs":
        leans_mafia, results = False, {}
        for item in view.news:
            if item.kind == "odds":
                leans_mafia = item.data["mafia"]["permille"] > 500
            elif item.kind == "result":
                results[item.data["target"]] = item.data["result"]
        return cls(leans_mafia, results)

    def found(self, result: str, among: Sequence[int]) -> list[int]:
        # A bot that is probably mafia is probably not the cop, so its results say little.
        return [] if self.leans_mafia else [s for s in among if self.results.get(s) == result]


def choose(view: SeatView, form: Sequence[Choice], made: Choices, rng: Random) -> dict[str, int]:
    results = _Beliefs.of(view).results
    chosen = {}
    for choice in form:
        options = choice["options"]
        if choice["key"] == KILL:
            fresh = [seat for seat in options if str(seat) not in choice["warnings"]]
        else:
            fresh = [seat for seat in options if seat not in results]
        chosen[choice["key"]] = rng.choice(fresh or options)
    return chosen | dict(made)


def vote(view: SeatView, count: Count, pressed: bool, rng: Random) -> BotVote | None:
    beliefs = _Beliefs.of(view)
    guilty, cleared = beliefs.found(MAFIA, view.living), beliefs.found(TOWN, view.living)
    picked = pick_wagon(view, count, guilty, cleared, pressed, rng)
    return BotVote(picked[0], rng.choice(_LINES[picked[1]])) if picked else None
