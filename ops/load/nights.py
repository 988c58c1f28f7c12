"""Many nights that end in the same second."""

import time

from benchmarks.timing import Targets, ms
from ops.load.sites import OPENING, Order, Site
from ops.stack import Stack, wait_until

_WARM_UP = 10
_END_TOGETHER = """
    WITH nights AS (
        UPDATE games_phase SET deadline = now(), due_at = now(), remind_at = NULL
        WHERE game_id = ANY(%(ids)s) AND kind = 'night'
    )
    UPDATE games_game SET wake_at = now() WHERE id = ANY(%(ids)s)
"""
_MORNINGS = """
    SELECT count(*), max(started_at) - min(started_at) FROM games_phase
    WHERE game_id = ANY(%(ids)s) AND kind = 'day'
"""
_MOVES = "SELECT count(*) FROM games_move WHERE game_id = ANY(%(ids)s)"


def nights(targets: Targets, site: Site, stack: Stack, many: int) -> None:
    few = max(many // 10, min(many, _WARM_UP))
    order = Order("superposition", phase=OPENING)
    ids = [game["id"] for game in site.seed([order] * (_WARM_UP + few + many))]
    batches = (ids[:_WARM_UP], ids[_WARM_UP:-many], ids[-many:])
    _, of_few, of_many = (_cost_of_a_night(stack, batch) for batch in batches)
    with stack.connect() as database:
        [(moves,)] = database.execute(_MOVES, {"ids": ids}).fetchall()
    print("Nights that end in the same second, on the full stack:")
    print(f"  {ms(of_few)} each for {few}, and {ms(of_many)} each for {many}")
    targets.check(moves == len(ids), f"each of {len(ids)} nights is resolved once: {moves} moves")
    ratio = of_many / of_few
    targets.check(ratio <= 1.5, f"{many} cost at most 1.5 times as much each: {ratio:.2f}")


def _cost_of_a_night(stack: Stack, ids: list[int]) -> float:
    """From the first morning to the last, so that the wait for the sweep flatters neither."""
    with stack.connect() as database:
        database.execute(_END_TOGETHER, {"ids": ids})

        def all_dawned() -> bool:
            time.sleep(0.4)
            return bool(database.execute(_MORNINGS, {"ids": ids}).fetchall()[0][0] == len(ids))

        wait_until(all_dawned, "the mornings", 120)
        [(_, span)] = database.execute(_MORNINGS, {"ids": ids}).fetchall()
    return float(span.total_seconds() / (len(ids) - 1))
