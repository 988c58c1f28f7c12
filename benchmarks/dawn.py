"""A dawn against a vote, with thirty pages open on the embedded server."""

import asyncio
import math
from functools import partial
from statistics import median

from benchmarks.site import set_up_site
from benchmarks.timing import Targets, ms
from engine.fields import Json
from engine.variants import VARIANTS
from ops.load.pages import settle
from ops.load.party import PEOPLE, Cost, Meter
from ops.load.sites import NIGHT_1, Order, Site, embedded
from ops.load.traffic import Room, describe, open_pages, rooms_for, take_errors

# What a vote among as many pages cost at e31560e, in yardsticks. It is fixed, so that a cheaper
# vote doesn't raise the target. docs/benchmark.md says how it was measured.
_A_VOTE = 2.7
_VOTES = 10
_MOST_VOTES = 15
_MOST_QUERIES = 250
_MOST_KILOBYTES = 500


def run(targets: Targets) -> None:
    set_up_site()  # for the yardstick
    print(f"A dawn and a vote, with {PEOPLE} pages open on the embedded server.")
    orders = [Order(key, PEOPLE, NIGHT_1, waiting=1) for key in VARIANTS]
    with embedded() as site:
        # A process compiles each template once, which is no part of a dawn's cost.
        for game in site.seed([Order(key, _VOTES, NIGHT_1, waiting=1) for key in VARIANTS]):
            asyncio.run(_dawn_and_vote(site, game, votes=1))
        for order, game in zip(orders, site.seed(orders), strict=True):
            dawn, vote, unit = asyncio.run(_dawn_and_vote(site, game))
            title = VARIANTS[order.key].title
            print(f"  {title + ', dawn':22}{dawn}\n  {title + ', a vote':22}{vote}")
            print(f"  A vote at e31560e would cost {ms(_A_VOTE * unit)} just now.")
            for cost, most, name in (
                (dawn.queries, _MOST_QUERIES, "queries"),
                (dawn.kilobytes, _MOST_KILOBYTES, "kB"),
                (dawn.processor_seconds / (_A_VOTE * unit), _MOST_VOTES, "votes"),
            ):
                claim = f"dawn in {title} costs at most {most} {name}: {cost:.1f}"
                targets.check(cost <= most, claim)


async def _dawn_and_vote(site: Site, game: Json, votes: int = _VOTES) -> tuple[Cost, Cost, float]:
    """Also the yardstick's time, from just before the dawn and just after it."""
    async with rooms_for(site, [game]) as [room]:
        for page in room.pages:
            page.next_mark_in = math.inf  # marks go by the clock, whatever happens
        await open_pages(room.pages)
        meter = Meter(site, room)
        await meter.calibrate()
        yardsticks = await asyncio.to_thread(_yardsticks)
        dawn = await meter.cost(lambda _: _end_the_night(room))
        yardsticks += await asyncio.to_thread(_yardsticks)
        vote = await meter.cost(partial(_vote, room), votes)
        if errors := take_errors(room.pages):
            raise RuntimeError(describe(errors))
    return dawn, vote, median(yardsticks)


def _yardsticks() -> list[float]:
    from benchmarks.locks.holds import yardstick

    return [yardstick() for _ in range(3)]


async def _vote(room: Room, seat: int) -> None:
    await room.players[seat].send("vote", {"candidate": seat % 3, "phase": NIGHT_1 + 1})


async def _end_the_night(room: Room) -> None:
    [(seat, choices)] = room.game["open_forms"]
    await room.players[seat].lock_in(choices, NIGHT_1)
    async with asyncio.timeout(60):
        while any(page.period != "day" for page in room.pages):
            await asyncio.sleep(0.05)
    await settle(room.pages)
