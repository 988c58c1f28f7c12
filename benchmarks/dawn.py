"""A dawn against a vote, with thirty pages open on the embedded server."""

import asyncio
import math

from benchmarks.timing import Targets, ms
from engine.fields import Json
from engine.variants import VARIANTS
from ops.load.party import PEOPLE, Cost, Meter, end_the_night
from ops.load.sites import NIGHT_1, Order, Site, embedded
from ops.load.traffic import describe, open_pages, rooms_for, take_errors

# The target's vote is that of e31560e, which cost this many of today's. Whoever changes what a
# vote costs must change this too. docs/benchmark.md says how it was measured.
_A_VOTE = 1.58
_GAMES = 6  # of each variant
_VOTES = 5
_MOST_VOTES = 15
_MOST_QUERIES = 250
_MOST_KILOBYTES = 500


def run(targets: Targets) -> None:
    print(f"A dawn and a vote, with {PEOPLE} pages open on the embedded server.")
    with embedded() as site:
        for key, variant in VARIANTS.items():
            dawn, vote = _mean_costs(site, key)
            print(f"  {variant.title + ', dawn':22}{dawn}\n  {variant.title + ', a vote':22}{vote}")
            unit = _A_VOTE * vote.processor_seconds
            print(f"  A vote at e31560e would cost {ms(unit)} just now.")
            for cost, most, name in (
                (dawn.queries, _MOST_QUERIES, "queries"),
                (dawn.kilobytes, _MOST_KILOBYTES, "kB"),
                (dawn.processor_seconds / unit, _MOST_VOTES, "votes"),
            ):
                claim = f"dawn in {variant.title} costs at most {most} {name}: {cost:.1f}"
                targets.check(cost <= most, claim)


def _mean_costs(site: Site, key: str) -> tuple[Cost, Cost]:
    """A smaller game goes first: compiling the templates is no part of a dawn's cost."""
    sizes = [10] + [PEOPLE] * _GAMES
    games = site.seed([Order(key, size, NIGHT_1, waiting=1) for size in sizes])
    dawns, votes = zip(*(asyncio.run(_dawn_and_vote(site, game)) for game in games), strict=True)
    return Cost.mean(dawns[1:]), Cost.mean(votes[1:])


async def _dawn_and_vote(site: Site, game: Json) -> tuple[Cost, Cost]:
    async with rooms_for(site, [game]) as [room]:
        for page in room.pages:
            page.next_mark_in = math.inf  # so that they are saved only when measured
        await open_pages(room.pages)
        meter = Meter(site, room)
        await meter.calibrate()
        dawn = await meter.cost(lambda _: end_the_night(room, NIGHT_1))
        await meter.cost(lambda _: room.vote(len(room.players) - 1, NIGHT_1 + 1))  # to warm up
        vote = await meter.cost(lambda seat: room.vote(seat, NIGHT_1 + 1), _VOTES)
        if errors := take_errors(room.pages):
            raise RuntimeError(describe(errors))
    return dawn, vote
