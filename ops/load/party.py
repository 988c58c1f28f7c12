"""Thirty people on the embedded server: what one action costs, and everyone voting at once."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import astuple, dataclass
from statistics import mean, median

from benchmarks.timing import Targets, ms
from ops.load.pages import READ_MARK_SECONDS, settle
from ops.load.sites import NIGHT_1, OPENING, Order, Site
from ops.load.traffic import Room, describe, open_pages, rooms_for, take_errors

PEOPLE = 30
SECONDS_BETWEEN_VOTES = 4
_TRIES = 5
_FETCH_TRIES = 2
_IDLE_SECONDS = 2
_VOTES = {"superposition": "A Superposition vote", "gods": "A Gods vote"}
_FETCHES = {"superposition": "All fetch, in Superposition", "gods": "All fetch, in Gods"}


@dataclass(frozen=True)
class Cost:
    requests: float = 0
    queries: float = 0
    kilobytes: float = 0
    processor_seconds: float = 0
    elapsed: float = 0

    @classmethod
    def mean(cls, costs: Sequence["Cost"]) -> "Cost":
        return cls(*map(mean, zip(*map(astuple, costs), strict=True)))

    def plus(self, other: "Cost", times: float) -> "Cost":
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Cost(*(ours + times * theirs for ours, theirs in pairs))

    def __str__(self) -> str:
        return (
            f"{self.requests:6.1f} requests {self.queries:6.0f} queries {self.kilobytes:6.0f} kB"
            f" {self.processor_seconds * 1000:6.0f} ms of processor time"
        )


class Meter:
    """What the server and a room's pages do, less what they do when nobody acts."""

    def __init__(self, site: Site, room: Room) -> None:
        self.site = site
        self.pages = room.pages
        self.idle = Cost(elapsed=1)

    async def calibrate(self) -> None:
        before = self._reading()
        await asyncio.sleep(_IDLE_SECONDS)
        self.idle = self._reading().plus(before, -1)

    async def cost(self, act: Callable[[int], Awaitable[object]], tries: int = 1) -> Cost:
        """The mean of some tries, each with all that follows from it."""
        before = self._reading()
        for number in range(tries):
            await act(number)
            await settle(self.pages)
        spent = self._reading().plus(before, -1)
        return Cost().plus(spent.plus(self.idle, -spent.elapsed / self.idle.elapsed), 1 / tries)

    def _reading(self) -> Cost:
        return Cost(
            sum(page.requests.total() for page in self.pages),
            self.site.queries(),
            sum(page.bytes_received for page in self.pages) / 1000,
            self.site.processor_seconds(),
            time.perf_counter(),
        )


async def costs(targets: Targets, site: Site) -> None:
    print(f"One action, with {PEOPLE} pages open on the embedded server:")
    errors: list[str] = []
    found = await _measure_costs(site, errors)
    for action, cost in found.items():
        print(f"  {action:32}{cost}")
    targets.check(not errors, f"every request is answered: {describe(errors)}")
    for key, vote in _VOTES.items():
        ratio = found[vote].processor_seconds / found[_FETCHES[key]].processor_seconds
        claim = f"{vote} costs at most a tenth of all pages fetching: {ratio:.3f}"
        targets.check(ratio <= 1 / 10, claim)


async def _measure_costs(site: Site, errors: list[str]) -> dict[str, Cost]:
    orders = [Order(key, PEOPLE) for key in _VOTES]
    orders.append(Order("gods", PEOPLE, NIGHT_1, waiting=1 + _TRIES + 1))
    orders.append(Order("superposition", PEOPLE, OPENING, waiting=1))
    measures = [_vote, _vote, _gods_night, _superposition_night]
    found: dict[str, Cost] = {}
    for order, game, measure in zip(orders, site.seed(orders), measures, strict=True):
        async with rooms_for(site, [game]) as [room]:
            for page in room.pages:
                page.next_mark_in = math.inf  # so that they are saved only when measured
            await open_pages(room.pages)
            meter = Meter(site, room)
            await meter.calibrate()
            found |= await measure(meter, room, order)
            errors += take_errors(room.pages) + room.http.refused
    return found


async def _vote(meter: Meter, room: Room, order: Order) -> dict[str, Cost]:
    """With its share of the read marks that pages save by the clock."""
    await meter.cost(lambda _: room.vote(PEOPLE - 1))  # templates are loaded on first use
    vote = await meter.cost(room.vote, _TRIES)
    marks = await meter.cost(lambda _: _save_marks(room))
    return {
        _VOTES[order.key]: vote.plus(marks, SECONDS_BETWEEN_VOTES / READ_MARK_SECONDS),
        _FETCHES[order.key]: await meter.cost(lambda _: _all_fetch(room), _FETCH_TRIES),
    }


async def _gods_night(meter: Meter, room: Room, order: Order) -> dict[str, Cost]:
    await meter.cost(lambda _: _lock_in_one(room, order.phase))
    return {
        "A Gods point": await meter.cost(lambda _: _lock_in_one(room, order.phase), _TRIES),
        "Dawn in Gods": await meter.cost(lambda _: end_the_night(room, order.phase)),
    }


async def _superposition_night(meter: Meter, room: Room, order: Order) -> dict[str, Cost]:
    return {"Dawn in Superposition": await meter.cost(lambda _: end_the_night(room, order.phase))}


async def _lock_in_one(room: Room, phase: int) -> None:
    seat, choices = room.game["open_forms"].pop()
    await room.players[seat].lock_in(choices, phase)


async def end_the_night(room: Room, phase: int) -> None:
    """From its last form, until every page has its panels and has saved its read marks."""
    await _lock_in_one(room, phase)
    async with asyncio.timeout(60):
        while any(page.period != "day" for page in room.pages):
            await asyncio.sleep(0.05)
    await settle(room.pages)
    await _save_marks(room)


async def _all_fetch(room: Room) -> None:
    """What a vote would set off, if its frame didn't carry what changed."""
    await asyncio.gather(*(page.catch_up() for page in room.pages))


async def _save_marks(room: Room) -> None:
    await asyncio.gather(*(page.save_marks() for page in room.pages))


async def crowd(targets: Targets, site: Site) -> None:
    async with rooms_for(site, site.seed([Order("gods", PEOPLE)])) as [room]:
        await open_pages(room.pages)
        await _time_votes(room, range(PEOPLE))  # from now on, each vote moves an earlier one
        alone = []
        together = []
        for seat in range(_TRIES):
            alone += [await _time_votes(room, [seat + turn]) for turn in (0, _TRIES)]
            together.append(await _time_votes(room, range(PEOPLE)))
        errors = take_errors(room.pages) + room.http.refused
        behind = sum(page.posts != room.pages[0].posts for page in room.pages)
    print(f"{PEOPLE} people vote at once in Gods, on the embedded server:")
    print(f"  An idle vote is answered in {ms(median(alone))}.")
    print(f"  The last of {PEOPLE} is answered in {'; '.join(map(ms, together))}.")
    ratio = median(together) / median(alone)
    targets.check(not errors, f"every request is answered: {describe(errors)}")
    targets.check(not behind, f"every page has the same votes: {behind} differ")
    targets.check(ratio <= PEOPLE, f"all are answered within 30 times an idle vote: {ratio:.1f}")


async def _time_votes(room: Room, seats: range | list[int]) -> float:
    began = time.perf_counter()
    await asyncio.gather(*map(room.vote, seats))
    took = time.perf_counter() - began
    await settle(room.pages)
    return took
