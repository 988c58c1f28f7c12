"""Many games at once on the full stack: a steady load, saturation, and thousands of sockets."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import psutil

from benchmarks.timing import Targets, ms
from ops.load import sizing
from ops.load.pages import settle
from ops.load.sites import Order, Site, full_stack
from ops.load.traffic import Room, describe, open_pages, pages_of, rooms_for, take_errors, talk
from ops.stack import Stack

_SATURATED_SECONDS = 1
_FIRST_RATE = 4
_RISE = 1.15
_STEP_SECONDS = 5
_ONE_GAMES_SHARE = 10  # a tenth of all sockets watch one game
_PLAYERS_POSTS = "SELECT count(*) FROM games_post WHERE kind = 'player'"
_POST_EVENTS = """
    SELECT number, data FROM games_event
    WHERE game_id = %s AND audience = 'everyone' AND kind = 'post' ORDER BY number
"""


@dataclass
class Hall:
    site: Site
    stack: Stack
    rooms: list[Room]

    def web_memory(self) -> list[int]:
        """Of each web process. Their parent also has a small child that tracks semaphores."""
        children = psutil.Process(self.stack.processes["web"].pid).children()
        return [one.memory_info().rss for one in children if "spawn_main" in str(one.cmdline())]

    def check_nothing_is_lost(self, targets: Targets, errors: list[str]) -> None:
        """Since it opened, each page must have been given the database's posts, once each."""
        wrong_pages = 0
        with self.stack.connect() as database:
            [(stored,)] = database.execute(_PLAYERS_POSTS).fetchall()
            for room in self.rooms:
                events = database.execute(_POST_EVENTS, [room.game["id"]]).fetchall()
                for page in room.pages:
                    opened_at = page.reached[0][0]
                    due = [data["number"] for number, data in events if number > opened_at]
                    wrong_pages += page.posts != due
        sent = sum(room.acknowledged for room in self.rooms)
        pages = len(pages_of(self.rooms))
        targets.check(not errors, f"no request fails and no socket closes: {describe(errors)}")
        if errors:
            print("  The web processes' log ends:", self.stack.log("web")[-3000:], sep="\n")
        targets.check(stored == sent, f"the database has each of {sent:,} posts once: {stored:,}")
        targets.check(
            not wrong_pages, f"each of {pages:,} pages has every post once: {wrong_pages} differ"
        )


@asynccontextmanager
async def open_hall(games: int) -> AsyncIterator[Hall]:
    """Games of twelve on Day 1, half of them Gods, with every player's page open."""
    with full_stack() as (site, stack):
        orders = [Order(("superposition", "gods")[number % 2]) for number in range(games)]
        async with rooms_for(site, site.seed(orders)) as rooms:
            await open_pages(pages_of(rooms[:2]))
            await talk(rooms[:2], 6, 2)  # every process loads its templates
            yield Hall(site, stack, rooms)


async def fill(hall: Hall) -> None:
    await open_pages([page for page in pages_of(hall.rooms) if not page.reached])


async def steady(targets: Targets, hall: Hall) -> None:
    print("The full stack, from sending a post or a vote until it is on its game's last page:")
    idle = await talk(hall.rooms[:2], 5, 8)
    print(f"  Two games on an idle server: {idle}")
    await fill(hall)
    pages = pages_of(hall.rooms)
    rate = len(pages) / sizing.SECONDS_BETWEEN_POSTS
    warming = await talk(hall.rooms, rate, 5)  # every page now has a read mark to save
    requests = sum(page.requests.total() for page in pages)
    spent = hall.site.processor_seconds()
    own = time.process_time()
    busy = await talk(hall.rooms, rate, 30)
    posts = len(busy.latencies)
    each = (hall.site.processor_seconds() - spent) / posts
    asked = (sum(page.requests.total() for page in pages) - requests) / posts
    print(f"  {len(hall.rooms)} games, {len(pages):,} pages, {rate:.0f} a second: {busy}")
    print(f"  Each brings {asked:.1f} requests, and costs the stack {ms(each)} of processor time.")
    print(f"  The load itself takes {ms((time.process_time() - own) / posts)} more.")
    hall.check_nothing_is_lost(targets, idle.errors + warming.errors + busy.errors)
    ratio = busy.latency(95) / idle.latency(95)
    claim = f"the 95th percentile is at most 10 times idle (aim: 3): {ratio:.1f}"
    targets.check(ratio <= 10, claim)
    sizing.print_cores(each)


async def saturation(targets: Targets, hall: Hall) -> None:
    """The last rate that it keeps up with. Small steps, as a large backlog outlasts its cause."""
    print(f"A rising rate, with {len(hall.rooms)} games on the full stack:")
    idle = await talk(hall.rooms[:2], 5, 8)
    one_by_one = 1 / idle.latency(50)
    print(f"  Sent one after another, at its idle speed, {one_by_one:.1f} would pass in a second.")
    await fill(hall)
    held = 0.0
    rate: float = _FIRST_RATE
    while await _keeps_up(hall, rate):
        held = rate
        rate *= _RISE
    await settle(pages_of(hall.rooms))
    print(f"  It saturates at {held:.1f} posts and votes a second.")
    claim = f"that is at least half the rate of one after another: {held * idle.latency(50):.2f}"
    targets.check(0 < one_by_one <= 2 * held, claim)


async def _keeps_up(hall: Hall, rate: float) -> bool:
    measured = await talk(hall.rooms, rate, _STEP_SECONDS)
    print(f"  {rate:5.1f} a second: {measured}")
    return not measured.errors and measured.latency(95) <= _SATURATED_SECONDS


async def sockets(targets: Targets, hall: Hall, total: int) -> None:
    """Spectators make up the number. It runs for longer than a heartbeat, so each page pings."""
    await fill(hall)
    first, *others = hall.rooms
    missing = max(total - len(pages_of(hall.rooms)), 1)
    added = first.add_spectators(min(total // _ONE_GAMES_SHARE, missing))
    for number in range(missing - len(added)):
        added += others[number % len(others)].add_spectators(1)
    before = sum(hall.web_memory())
    await open_pages(added)
    each = (sum(hall.web_memory()) - before) / len(added)
    pages = pages_of(hall.rooms)
    errors = take_errors(pages)
    print(f"{len(pages):,} open sockets, on the full stack:")
    spread = await talk(hall.rooms, 10, 21)
    print(f"  10 posts and votes a second, in {len(hall.rooms)} games: {spread}")
    watched = await talk([first], 2, 5)
    print(f"  2 a second, in a game with {len(first.pages)} pages: {watched}")
    hall.check_nothing_is_lost(
        targets, errors + spread.errors + watched.errors + take_errors(pages)
    )
    targets.check(each < 150_000, f"a socket costs under 150 kB: {each / 1000:.0f} kB")
    memory = hall.web_memory()
    sizing.print_memory(each, (sum(memory) - each * len(pages)) / len(memory))
