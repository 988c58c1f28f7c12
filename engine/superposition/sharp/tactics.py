"""Sharp's kills and votes. Each target gets a score, and the highest is chosen.

The vote's weights were tuned by play, as docs/balance.md describes. Only their ratios matter.
"""

from collections.abc import Callable, Sequence
from random import Random

from engine.contract import BotVote, Choice, SeatView
from engine.superposition import bots
from engine.superposition.forms import KILL
from engine.superposition.roles.cop import INVESTIGATE
from engine.superposition.sharp.reading import Reading
from engine.superposition.worlds import Worlds
from engine.voting import NO_LYNCH, Count
from engine.wagons import pick_wagon


def choose(view: SeatView, reading: Reading, form: Sequence[Choice], rng: Random) -> dict[str, int]:
    chosen = bots.choose(view, form, {}, rng)
    # A result costs its owner worlds in which they are town. But with no results, people have
    # little to reason about, and the game drags on until two players are left.
    if not view.people:
        chosen.pop(INVESTIGATE, None)
    worlds = reading.worlds
    for choice in form:
        if choice["key"] == KILL and worlds.table.killer[view.seat]:
            chosen[KILL] = _best(choice["options"], _kill_score(view.seat, worlds), rng)
    return chosen


def _kill_score(me: int, worlds: Worlds) -> Callable[[int], float]:
    """Where the seat is the killer, the victim should be alive, and not surely its partner."""
    as_killer = worlds.keeping(worlds.killers[me]).table

    def score(target: int) -> float:
        is_partner = as_killer.mafia[target] == as_killer.worlds
        return -as_killer.dead[target] / as_killer.worlds - 2 * is_partner

    return score


def vote(
    view: SeatView, reading: Reading, count: Count, pressed: bool, rng: Random
) -> BotVote | None:
    """It picks its own wagon once, and again for a lie. Then it follows, so a table settles."""
    mine = count.votes.get(view.seat)
    spared = bots.spared(view)
    wanted = reading.caught if mine in reading.caught else ()
    followed = pick_wagon(view, count, wanted, (), pressed, rng, spared)
    is_free = mine is None or (not pressed and not wanted)
    if is_free and (followed is None or followed[0] != NO_LYNCH) and mine != NO_LYNCH:
        options = [seat for seat in view.living if seat not in (view.seat, *spared)]
        best = _best(options, _vote_score(view.seat, reading, count), rng)
        if mine is None or best in reading.caught:
            return bots.worded(best, _reason(view.seat, reading, count, best), rng)
    if followed is None:
        return None
    candidate, reason = followed
    return bots.worded(candidate, "cannot_fit" if candidate in reading.caught else reason, rng)


def _vote_score(me: int, reading: Reading, count: Count) -> Callable[[int], float]:
    worlds = reading.worlds
    table = worlds.table
    as_mafia = worlds.with_side(me, is_mafia=True).table
    mafia_left = len(worlds.ranks)
    urgency = 28 * mafia_left / len(worlds.living) + 7 * (mafia_left == 1)
    majority = count.thresholds.majority
    danger = count.votes_for(me) / majority
    votes = count.votes

    def score(target: int) -> float:
        # Each term is a count of worlds, weighed by the side that the voter is on in them.
        as_town = (
            17 * (table.mafia[target] - as_mafia.mafia[target])
            + 12 * (table.killer[target] - as_mafia.killer[target])
            + 5 * (table.dead[target] - as_mafia.dead[target])
        )
        against = 5 * as_mafia.mafia[target] + 3 * as_mafia.dead[target]
        # If the voter's own killer is found, the voter is surely dead.
        against += 6 * worlds.count(worlds.killers[target] & worlds.dead[me])
        return (
            (as_town - against + urgency * table.mafia[target]) / table.worlds
            - 4 * as_mafia.mafia[target] / max(as_mafia.worlds, 1)
            + (3 + 29 * danger) * count.votes_for(target) / majority
            + 2 * (votes.get(target) == me)
            + 3 * (target in reading.caught)
        )

    return score


def _reason(me: int, reading: Reading, count: Count, target: int) -> str:
    if target in reading.caught:
        return "cannot_fit"
    if count.votes_for(me) and count.votes_for(target):
        return "self_defence"
    mafia = reading.worlds.table.mafia
    if all(mafia[seat] < mafia[target] for seat in count.living if seat not in (me, target)):
        return "likely_mafia"
    return "follow" if count.votes_for(target) else "hunch"


def _best(options: Sequence[int], score: Callable[[int], float], rng: Random) -> int:
    return max(rng.sample(options, len(options)), key=score)
