"""Many games at once on the full stack: a steady load, saturation, and thousands of sockets."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import psutil

from benchmarks.timing import Targets, ms
from ops.load import sizing
from ops.load.losses import check_nothing_is_lost
from ops.load.overload import PROMPT_SECONDS, overload
from ops.load.phases import Turning
from ops.load.sites import Order, Site
from ops.load.traffic import (
    Measured,
    Room,
    open_pages,
    pages_of,
    rooms_for,
    take_errors,
    take_refusals,
    talk,
)
from ops.stack import Stack

_ONE_GAMES_SHARE = 10  # a tenth of all sockets watch one game
_RISE = 1.3
_STEP_SECONDS = 4


@dataclass
class Hall:
    site: Site
    stack: Stack
    rooms: list[Room]
    turning: Turning
    idle: Measured

    @property
    def every_room(self) -> list[Room]:
        return self.rooms + self.turning.rooms

    def web_memory(self) -> list[int]:
        """Of each web process. Their parent also has a small child that tracks semaphores."""
        children = psutil.Process(self.stack.processes["web"].pid).children()
        return [one.memory_info().rss for one in children if "spawn_main" in str(one.cmdline())]

    def check_nothing_is_lost(self, targets: Targets, errors: list[str]) -> None:
        check_nothing_is_lost(targets, self.site, self.every_room, errors)


@asynccontextmanager
async def open_hall(
    site: Site, stack: Stack, games: int, steady_seconds: float
) -> AsyncIterator[Hall]:
    """Games of twelve on Day 1, half of them Gods, with every player's page open."""
    orders = [Order(("superposition", "gods")[number % 2]) for number in range(games)]
    seeded = site.seed(orders + Turning.orders(games, steady_seconds))
    async with rooms_for(site, seeded) as rooms:
        await open_pages(pages_of(rooms[:2]))
        await talk(rooms[:2], 6, 2)  # every process loads its templates
        idle = await talk(rooms[:2], 5, 5)
        print("The full stack, from sending a post or a vote until it is on its last page:")
        print(f"  Two games on an idle server: {idle}")
        await open_pages(pages_of(rooms[2:]))
        yield Hall(site, stack, rooms[:games], Turning(stack, rooms[games:]), idle)


async def steady(targets: Targets, hall: Hall, seconds: float) -> None:
    pages = pages_of(hall.every_room)
    rate = len(pages_of(hall.rooms)) / sizing.SECONDS_BETWEEN_POSTS
    warming = await talk(hall.rooms, rate, len(hall.rooms) / rate)  # each page has a read mark
    requests = sum(page.requests.total() for page in pages)
    spent = hall.site.processor_seconds()
    own = time.process_time()
    busy, (dusks, dawns) = await asyncio.gather(
        talk(hall.rooms, rate, seconds), hall.turning.play(seconds)
    )
    posts = len(busy.latencies)
    each = (hall.site.processor_seconds() - spent) / posts
    asked = (sum(page.requests.total() for page in pages) - requests) / posts
    print(f"  {len(hall.rooms)} games, {len(pages):,} pages, {rate:.1f} a second: {busy}")
    print(f"  Meanwhile, {len(dusks.latencies)} dusks, from the end of twilight: {dusks}")
    print(f"  And {len(dawns.latencies)} dawns, from the last form: {dawns}")
    print(f"  With those, an action brings {asked:.1f} requests and {ms(each)} of processor time.")
    print(f"  The load itself takes {ms((time.process_time() - own) / posts)} more.")
    stages = (hall.idle, warming, busy, dusks, dawns)
    hall.check_nothing_is_lost(targets, [error for stage in stages for error in stage.errors])
    ratio = busy.latency(95) / hall.idle.latency(95)
    claim = f"the 95th percentile is at most 10 times idle (aim: 3): {ratio:.1f}"
    targets.check(ratio <= 10, claim)
    sizing.print_cores(each)


async def saturation(targets: Targets, hall: Hall) -> None:
    """The last rate that it keeps up with, and then twice that."""
    print(f"A rising rate, with {len(hall.rooms)} games on the full stack:")
    one_by_one = 1 / hall.idle.latency(50)
    print(f"  Sent one after another, at its idle speed, {one_by_one:.1f} would pass in a second.")
    held = 0.0
    rate = one_by_one / 2
    while await _keeps_up(hall, rate):
        held = rate
        rate *= _RISE
    print(f"  It saturates at {held:.1f} posts and votes a second.")
    claim = f"that is at least half the rate of one after another: {held / one_by_one:.2f}"
    targets.check(2 * held >= one_by_one, claim)
    await overload(targets, hall.site, hall.rooms, held or rate)
    take_refusals(hall.turning.rooms)  # their idle pages' timers ran into the overload too
    hall.check_nothing_is_lost(targets, [])


async def _keeps_up(hall: Hall, rate: float) -> bool:
    measured = await talk(hall.rooms, rate, _STEP_SECONDS)
    print(f"  {rate:5.1f} a second: {measured}")
    failures = measured.errors + take_refusals(hall.rooms)
    return not failures and measured.latency(95) <= PROMPT_SECONDS


async def sockets(targets: Targets, hall: Hall, total: int) -> None:
    """Spectators make up the number. It runs for longer than a heartbeat, so each page pings."""
    first, *others = hall.rooms
    missing = max(total - len(pages_of(hall.every_room)), 1)
    added = first.add_spectators(min(total // _ONE_GAMES_SHARE, missing))
    for number in range(missing - len(added)):
        added += others[number % len(others)].add_spectators(1)
    before = sum(hall.web_memory())
    await open_pages(added)
    each = (sum(hall.web_memory()) - before) / len(added)
    pages = pages_of(hall.every_room)
    errors = take_errors(pages)
    print(f"{len(pages):,} open sockets, on the full stack:")
    spread = await talk(hall.rooms, 10, 21)
    print(f"  10 posts and votes a second, in {len(hall.rooms)} games: {spread}")
    watched = await talk([first], 2, 3)
    print(f"  2 a second, in a game with {len(first.pages)} pages: {watched}")
    hall.check_nothing_is_lost(targets, errors + spread.errors + watched.errors)
    targets.check(each < 150_000, f"a socket costs under 150 kB: {each / 1000:.0f} kB")
    memory = hall.web_memory()
    sizing.print_memory(each, (sum(memory) - each * len(pages)) / len(memory))
