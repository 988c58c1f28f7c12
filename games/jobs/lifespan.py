"""What a web process does in the background, for as long as it serves."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import DatabaseError, connection

from games import disk
from games.jobs import outages, sweeps
from games.jobs.timer_threads import timer_threads

log = logging.getLogger(__name__)
# Not the threads of sockets or event streams. Behind those, a late pulse would pass for an outage.
_threads = ThreadPoolExecutor(len(sweeps.SWEEPS) + 2, "background")


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    # In production, Celery beat runs the sweeps.
    jobs = {} if settings.PRODUCTION else dict(sweeps.SWEEPS)
    await _attempt(outages.note_web_started)  # before anyone is told that they are too late
    jobs[outages.note_web_alive] = outages.pulse_seconds()
    if getattr(connection, "pool", None):
        jobs[_check_pool] = 2
    async with nullcontext() if settings.PRODUCTION else timer_threads():
        loops = [asyncio.create_task(_repeat(job, seconds)) for job, seconds in jobs.items()]
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for loop in loops:
            loop.cancel()
        await asyncio.gather(*loops, return_exceptions=True)
    await send({"type": "lifespan.shutdown.complete"})


def _check_pool() -> None:
    """After PostgreSQL restarts, a request would wait longer at each dead connection."""
    connection.pool.check()  # type: ignore[attr-defined]


async def _repeat(job: Callable[[], None], seconds: float) -> None:
    while True:
        if job not in sweeps.SWEEPS or not disk.seen_full.is_set():
            await _attempt(job)
        await asyncio.sleep(seconds)


async def _attempt(job: Callable[[], None]) -> None:
    try:
        run = database_sync_to_async(_minding_the_disk, thread_sensitive=False, executor=_threads)
        await run(job)
    except DatabaseError:
        log.warning("the database is away, so %s waits", job.__name__)
    except Exception:
        log.exception("%s failed, and will run again", job.__name__)


def _minding_the_disk(job: Callable[[], None]) -> None:
    with disk.if_there_is_room():
        job()
