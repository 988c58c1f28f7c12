"""Keeping an event stream open after Django has answered its request.

A streamed response keeps a thread until it ends. So the route only checks the caller
and leaves a `Feed` in the ASGI scope, and the waiting is done here, on the event loop.
"""

import asyncio
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import DatabaseError

from games.api.errors import Error
from games.delivery.listening import give_place_back, take_place
from games.reads.visibility import Listener
from games.refusals import Code

FEED = "games.feed"  # its key in the scope
KEEP_ALIVE_SECONDS = 20  # well inside the minute after which a proxy gives up
_RETRY_AFTER = b"30"

_running: set[asyncio.Task[None]] = set()
_stopping = threading.Event()


class Batch(NamedTuple):
    text: str
    has_more: bool = False
    is_last: bool = False


@dataclass
class Feed:
    listener: Listener
    groups: tuple[str, ...]
    read: Callable[[], Batch]  # checks the caller's rights again, and uses the database


def keep_streams_open(app: Any) -> Any:
    async def keeping(scope: dict[str, Any], receive: Any, send: Any) -> None:
        held: list[Any] = []

        async def unless_a_stream(message: Any) -> None:
            if FEED in scope:
                held.append(message)
            else:
                await send(message)

        await app(scope, receive, unless_a_stream)
        if len(held) > 1:  # else it is no stream, or its caller has left
            await _take_over(scope, receive, send, *held)

    return keeping


def end_streams_on_signals(lifespan: Any) -> Any:
    """The server waits for its responses to end before it tells the app of a shutdown."""

    async def ending(scope: Any, receive: Any, send: Any) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                _end_streams_on(number)
        await lifespan(scope, receive, send)

    return ending


def _end_streams_on(number: int) -> None:
    loop = asyncio.get_running_loop()
    servers_own = signal.getsignal(number)
    if not callable(servers_own):
        return

    def handle(number: int, frame: Any) -> None:
        _stopping.set()
        for task in tuple(_running):
            loop.call_soon_threadsafe(task.cancel)
        servers_own(number, frame)

    signal.signal(number, handle)


async def _take_over(scope: Any, receive: Any, send: Any, start: Any, opening: Any) -> None:
    headers = {name.lower(): value for name, value in start["headers"]}
    headers.pop(b"content-length", None)
    counted_as = take_place(scope, scope[FEED].listener)
    if not counted_as:
        headers |= {b"content-type": b"application/json", b"retry-after": _RETRY_AFTER}
        error = Error(code=Code.OVER_LIMIT, problem="Too many streams and pages are open at once.")
        await send(start | {"status": 429, "headers": list(headers.items())})
        await send(opening | {"body": error.model_dump_json().encode()})
        return
    try:
        await send(start | {"headers": list(headers.items())})
        await send(opening | {"more_body": True})
        if not _stopping.is_set():
            await _stream(scope[FEED], receive, send)
        await send({"type": "http.response.body"})
    finally:
        give_place_back(counted_as)


async def _stream(feed: Feed, receive: Any, send: Any) -> None:
    """Until the caller leaves, the feed ends or the server stops."""
    woken = asyncio.Event()
    writing = asyncio.create_task(_write(feed, woken, send))
    leaving = asyncio.create_task(receive())  # the body is read, so only a disconnect can come
    tasks = (writing, leaving, asyncio.create_task(_listen(feed.groups, woken)))
    _running.add(writing)
    try:
        await asyncio.wait((writing, leaving), return_when=asyncio.FIRST_COMPLETED)
    finally:
        _running.discard(writing)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    if not writing.cancelled():
        with suppress(DatabaseError):  # the caller comes back with its cursor
            writing.result()


async def _write(feed: Feed, woken: asyncio.Event, send: Any) -> None:
    # Not on the shared thread, where it would hold up sockets.
    read = database_sync_to_async(feed.read, thread_sensitive=False)
    while True:
        # It reads when nothing has woken it too, as a frame can be lost.
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await woken.wait()
        was_woken = woken.is_set()
        woken.clear()
        batch = await read()
        if text := batch.text or ("" if was_woken else ": keep-alive\n\n"):
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
        if batch.is_last:
            return
        if batch.has_more:
            woken.set()


async def _listen(groups: tuple[str, ...], woken: asyncio.Event) -> None:
    """A frame only wakes the stream. What it then sends comes from the database."""
    layer = get_channel_layer()
    channel = await layer.new_channel()
    try:
        for group in groups:
            await layer.group_add(group, channel)
        while True:
            woken.set()  # first for the backlog, now that nothing later can be missed
            await layer.receive(channel)
    finally:
        for group in groups:
            await layer.group_discard(group, channel)
