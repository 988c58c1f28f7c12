"""The highest rate that the full stack keeps up with, and what twice that rate leaves behind."""

import asyncio
import time

import httpx

from benchmarks.timing import Targets
from ops.load.hall import Hall
from ops.load.pages import TYPING_SECONDS, settle
from ops.load.traffic import Measured, Sent, pages_of, take_errors, talk

_PROMPT_SECONDS = 1
_RISE = 1.3
_STEP_SECONDS = 4
_OVERLOAD_SECONDS = 10
_CLEAR_WITHIN_SECONDS = 10
_PULSE_AGE = "SELECT extract(epoch FROM now() - seen_at) FROM games_pulse WHERE part = 'web'"
_OUTAGE_SECONDS = 10  # the site's default


async def saturation(targets: Targets, hall: Hall) -> None:
    print(f"A rising rate, with {len(hall.rooms)} games on the full stack:")
    one_by_one = 1 / hall.idle.latency(50)
    print(f"  Sent one after another, at its idle speed, {one_by_one:.1f} would pass in a second.")
    held = 0.0
    rate = one_by_one / 2
    while await _keeps_up(hall, rate):
        held = rate
        rate *= _RISE
    await settle(pages_of(hall.rooms))
    hall.take_refusals()
    print(f"  It saturates at {held:.1f} posts and votes a second.")
    claim = f"that is at least half the rate of one after another: {held / one_by_one:.2f}"
    targets.check(2 * held >= one_by_one, claim)
    await _overload(targets, hall, 2 * (held or rate))


async def _keeps_up(hall: Hall, rate: float) -> bool:
    measured = await talk(hall.rooms, rate, _STEP_SECONDS)
    print(f"  {rate:5.1f} a second: {measured}")
    is_whole = not measured.errors and not hall.take_refusals()
    return is_whole and measured.latency(95) <= _PROMPT_SECONDS


async def _overload(targets: Targets, hall: Hall, rate: float) -> None:
    """The backlog has cleared once every later post is prompt, while refused pages try again."""
    print(f"Twice that, {rate:.1f} a second, for {_OVERLOAD_SECONDS} s:")
    stops_at = time.perf_counter() + _OVERLOAD_SECONDS + TYPING_SECONDS
    load = asyncio.create_task(talk(hall.rooms, rate, _OVERLOAD_SECONDS))
    health = asyncio.create_task(_watch_health(hall, load))
    await asyncio.sleep(_OVERLOAD_SECONDS)
    probes = await _probe(hall, load)
    measured = await load
    oldest_pulse, failed_checks = await health
    await settle(pages_of(hall.rooms))
    slow = [probe for probe in probes if probe.latency() > _PROMPT_SECONDS]
    ends = [probe.at + _PROMPT_SECONDS - stops_at for probe in slow]
    backlog = max(ends, default=0)
    print(f"  {measured}. {len(hall.take_refusals()):,} requests were refused as busy.")
    claim = f"the backlog clears within {_CLEAR_WITHIN_SECONDS} s: {backlog:.1f}"
    targets.check(backlog <= _CLEAR_WITHIN_SECONDS, claim)
    targets.check(not failed_checks, f"every health check passes: {failed_checks} fail")
    claim = f"it doesn't pass for an outage: the pulse was at most {oldest_pulse:.1f} s old"
    targets.check(oldest_pulse < _OUTAGE_SECONDS, claim)
    hall.check_nothing_is_lost(targets, measured.errors + take_errors(pages_of(hall.every_room)))


async def _probe(hall: Hall, load: asyncio.Task[Measured]) -> list[Sent]:
    """Two posts a second, each in another game, until the target's time and the load are past."""
    probes: list[asyncio.Task[Sent]] = []
    while len(probes) < 2 * (_CLEAR_WITHIN_SECONDS + 1) or not load.done():
        room = hall.rooms[len(probes) % len(hall.rooms)]
        probes.append(asyncio.create_task(room.take_turn(is_vote=False)))
        await asyncio.sleep(0.5)
    return await asyncio.gather(*probes)


async def _watch_health(hall: Hall, load: asyncio.Task[Measured]) -> tuple[float, int]:
    oldest_pulse = 0.0
    failed = 0
    with hall.stack.connect() as database:
        async with httpx.AsyncClient(base_url=hall.site.url, trust_env=False, timeout=25) as http:
            while not load.done():
                [(age,)] = (await asyncio.to_thread(database.execute, _PULSE_AGE)).fetchall()
                oldest_pulse = max(oldest_pulse, float(age))
                failed += not (await http.get("/healthz")).is_success
                await asyncio.sleep(0.25)
    return oldest_pulse, failed
