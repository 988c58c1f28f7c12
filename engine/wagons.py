"""Which wagon a bot rides, in any variant. It only ever moves up, so a table of bots settles."""

from collections.abc import Sequence
from random import Random
from typing import Literal

from engine.contract import SeatView
from engine.voting import NO_LYNCH, Count

Reason = Literal["wanted", "hunch", "follow", "no_lynch"]


def pick_wagon(
    view: SeatView,
    count: Count,
    wanted: Sequence[int],
    shunned: Sequence[int],
    pressed: bool,
    rng: Random,
    spared: Sequence[int] = (),
) -> tuple[int, Reason] | None:
    """A bot joins a wagon on the `shunned` if it must, and never one on the `spared`."""
    mine = count.votes.get(view.seat)
    others = [seat for seat in view.living if seat != view.seat]
    if count.thresholds.has_hammer and len(others) < count.thresholds.majority:
        # Nobody can be lynched without their own vote.
        return None if mine == NO_LYNCH else (NO_LYNCH, "no_lynch")
    others = [seat for seat in others if seat not in spared]
    wanted = [seat for seat in wanted if seat not in spared]
    if mine is None and wanted:
        return max(rng.sample(wanted, len(wanted)), key=count.votes_for), "wanted"

    wagons = [wagon for wagon in count.wagons if wagon.candidate not in (view.seat, *spared)]
    if mine is None or not pressed:
        wagons = [
            wagon
            for wagon in wagons
            if wagon.candidate not in shunned and (wagon.candidate in wanted or not wanted)
        ]
    if mine is None and (not wagons or (not pressed and rng.random() < 0.4)):
        return rng.choice([seat for seat in others if seat not in shunned] or others), "hunch"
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
        return NO_LYNCH, "no_lynch"
    return best.candidate, "wanted" if best.candidate in wanted else "follow"
