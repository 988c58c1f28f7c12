"""Twice the load that a site can take, and what it leaves behind."""

import asyncio
import time
from collections import Counter

import httpx

from benchmarks.timing import Targets, ms
from ops.load.losses import check_nothing_is_lost
from ops.load.pages import TYPING_SECONDS, settle
from ops.load.sites import Order, Site
from ops.load.traffic import (
    Measured,
    Room,
    Sent,
    open_pages,
    pages_of,
    rooms_for,
    take_refusals,
    talk,
)

PROMPT_SECONDS = 1
_CLEAR_WITHIN_SECONDS = 10
_OVERLOAD_SECONDS = 10
_OUTAGE_SECONDS = 10  # the site's default
_PULSE = "SELECT seen_at FROM games_pulse WHERE part = 'web'"
_EMBEDDED_GAMES = 10


async def flood(targets: Targets, site: Site) -> None:
    """The embedded server has one interpreter, so it saturates no later than one core does."""
    orders = [Order(("superposition", "gods")[n % 2]) for n in range(_EMBEDDED_GAMES)]
    async with rooms_for(site, site.seed(orders)) as rooms:
        await open_pages(pages_of(rooms))
        await talk(rooms, 10, 1)  # templates are loaded on first use
        spent = site.processor_seconds()
        actions = len((await talk(rooms, 10, 3)).latencies)
        each = (site.processor_seconds() - spent) / actions
        print(f"{len(rooms)} games on the embedded server, at {ms(each)} for an action:")
        await overload(targets, site, rooms, 1 / each)
        check_nothing_is_lost(targets, site, rooms, [])


async def overload(targets: Targets, site: Site, rooms: list[Room], saturating: float) -> None:
    """The backlog has cleared once every later post is prompt, while refused pages try again."""
    rate = 2 * saturating
    print(f"  Twice the saturating load, {rate:.1f} a second, for {_OVERLOAD_SECONDS} s:")
    stops_at = time.perf_counter() + _OVERLOAD_SECONDS + TYPING_SECONDS
    load = asyncio.create_task(talk(rooms, rate, _OVERLOAD_SECONDS))
    health = asyncio.create_task(_watch_health(site, load))
    await asyncio.sleep(_OVERLOAD_SECONDS)
    probes = await _probe(rooms, load)
    measured = await load
    pulse_gap, failed_checks = await health
    await settle(pages_of(rooms))
    slow = [probe for probe in probes if probe.latency() > PROMPT_SECONDS]
    backlog = max((probe.at + PROMPT_SECONDS - stops_at for probe in slow), default=0)
    refused = Counter(take_refusals(rooms))
    print(f"  Until it is on its last page: {measured}")
    last = max(number / rate + latency for number, latency in enumerate(measured.latencies))
    print(f"  The last is through {last - _OVERLOAD_SECONDS:.1f} s after the load stops.")
    print("  Refused as busy:", ", ".join(f"{n} {route}" for route, n in refused.items()) or "none")
    claim = f"the backlog clears within {_CLEAR_WITHIN_SECONDS} s: {backlog:.1f}"
    targets.check(backlog <= _CLEAR_WITHIN_SECONDS, claim)
    targets.check(not measured.errors, "each request is answered, or refused as busy")
    targets.check(not failed_checks, f"every health check passes: {failed_checks} fail")
    claim = f"it doesn't pass for an outage: the longest gap in the pulse is {pulse_gap:.1f} s"
    targets.check(pulse_gap < _OUTAGE_SECONDS, claim)


async def _probe(rooms: list[Room], load: asyncio.Task[Measured]) -> list[Sent]:
    """Two posts a second, each in another game, until the target's time and the load are past."""
    probes: list[asyncio.Task[Sent]] = []
    while len(probes) < 2 * (_CLEAR_WITHIN_SECONDS + 1) or not load.done():
        room = rooms[len(probes) % len(rooms)]
        probes.append(asyncio.create_task(room.take_turn(is_vote=False)))
        await asyncio.sleep(0.5)
    return await asyncio.gather(*probes)


async def _watch_health(site: Site, load: asyncio.Task[Measured]) -> tuple[float, int]:
    """The longest wait for a new pulse, and the number of health checks that failed."""
    first_seen: dict[object, float] = {}
    longest = 0.0
    failed = 0
    async with httpx.AsyncClient(base_url=site.url, trust_env=False, timeout=25) as http:
        while not load.done():
            [pulse] = await asyncio.to_thread(site.rows, _PULSE)
            now = time.perf_counter()
            longest = max(longest, now - max(first_seen.values(), default=now))
            first_seen.setdefault(pulse, now)
            failed += not (await http.get("/healthz")).is_success
            await asyncio.sleep(0.5)
    return longest, failed
