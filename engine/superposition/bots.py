"""How a bot plays. It has its own odds and results to go on, and the public count."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from engine.contract import BotView, BotVote, Choice
from engine.superposition.forms import KILL
from engine.superposition.roles import MAFIA, TOWN
from engine.voting import NO_LYNCH, Count

_LINES = {
    "result": (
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
    def of(cls, view: BotView) -> "_Beliefs":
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


def choose(view: BotView, form: Sequence[Choice], rng: Random) -> dict[str, int]:
    results = _Beliefs.of(view).results
    made = {}
    for choice in form:
        options = choice["options"]
        if choice["key"] == KILL:
            fresh = [seat for seat in options if str(seat) not in choice["warnings"]]
        else:
            fresh = [seat for seat in options if seat not in results]
        made[choice["key"]] = rng.choice(fresh or options)
    return made


def vote(view: BotView, count: Count, pressed: bool, rng: Random) -> BotVote | None:
    """A bot only ever moves to a wagon ahead of its own, so a table of bots settles."""
    beliefs, mine = _Beliefs.of(view), count.votes.get(view.seat)
    others = [seat for seat in view.living if seat != view.seat]
    if len(others) < count.thresholds.majority:
        # Nobody can be lynched without their own vote.
        return None if mine == NO_LYNCH else _say(NO_LYNCH, "no_lynch", rng)

    guilty, cleared = beliefs.found(MAFIA, others), beliefs.found(TOWN, others)
    if mine is None and guilty:
        return _say(max(guilty, key=count.votes_for), "result", rng)
    if mine in guilty and not pressed:
        return None

    shunned = [view.seat] if pressed else [view.seat, *cleared]
    wagons = [wagon for wagon in count.wagons if wagon.candidate not in shunned]
    if mine is None and (not wagons or (not pressed and rng.random() < 0.4)):
        suspects = [seat for seat in others if seat not in cleared]
        return _say(rng.choice(suspects or others), "hunch", rng)
    # Between equal wagons, a person's vote decides.
    best = max(
        wagons,
        key=lambda w: (len(w.voters), any(voter in view.people for voter in w.voters)),
        default=None,
    )
    if best is None or best.candidate == mine:
        return None
    if mine is not None and len(best.voters) < count.votes_for(mine) + (not pressed):
        return None
    if best.candidate == NO_LYNCH:
        return _say(NO_LYNCH, "no_lynch", rng)
    return _say(best.candidate, "result" if best.candidate in guilty else "follow", rng)


def _say(candidate: int, reason: str, rng: Random) -> BotVote:
    return BotVote(candidate, rng.choice(_LINES[reason]))
