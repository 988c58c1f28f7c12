"""Django's ASGI handler, for a site whose middleware and views are all synchronous."""

import asyncio
import logging
import math
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from io import BytesIO
from time import monotonic
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.core.signals import request_finished, request_started
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import set_script_prefix

from games.locks.admission import MOST_RUNNING, Line
from games.views.busy import too_busy
from games.views.languages import in_the_readers_language
from quantum_mafia.middleware import headers
from quantum_mafia.request_size import Receive, Send

log = logging.getLogger(__name__)

_READS = ("GET", "HEAD")
_HEALTH_CHECKS = ("/healthz", "/metrics")
_SCRIPTS_WORDS = "/words/"  # served from memory, and no script runs without them
_PREVIEW = re.compile(r"/games/[^/]+/preview")
_WARN_EVERY_SECONDS = 60
_PREVIEW_AGAIN_SECONDS = 1


class OneHopHandler(ASGIHandler):
    """Django's own goes from the event loop to a thread and back for each hook and signal."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.answer = sync_to_async(self._answer)
        self.line = Line()
        self.warned_at = -math.inf
        self.idle_threads: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        try:
            response = await self._read_and_answer(scope, receive)
        except RequestAborted:
            return
        assert response is not None
        if response.streaming:
            await self._stream(response, receive, send)
        else:
            await self.send_response(response, send)

    async def _read_and_answer(
        self, scope: dict[str, Any], receive: Receive
    ) -> HttpResponseBase | None:
        if wait := self._refuse(scope["path"]):  # before its body is read, as an overload has many
            request, unreadable = self.create_request(scope, BytesIO())
            return _busy(request, wait) if request else unreadable
        with await self.read_body(receive) as body:
            set_script_prefix(get_script_prefix(scope))
            request, unreadable = self.create_request(scope, body)
            if request is None:
                return unreadable
            if request.method not in _READS:  # a closing tab's save must be finished
                return await self.run_get_response(request)
            async with _until_they_leave(receive):
                return await self.run_get_response(request)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """The body has been read and the answer is sent later, so a slow client holds no turn."""
        if wait := self._refuse(request.path):  # the line has grown while it was read
            return _busy(request, wait)
        turn = nullcontext() if _skips_the_line(request.path) else self.line.turn(_lane(request))
        async with turn, self._own_thread():
            return await self.answer(request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        """The signals look after this thread's connection to the database."""
        request_started.send(type(self))
        response = self.get_response(request)
        if response.streaming:
            request_finished.send(type(self))
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Receive, send: Send) -> None:
        async with self._own_thread():
            try:
                with suppress(RequestAborted):
                    async with _until_they_leave(receive):
                        await self.send_response(response, send)
            finally:
                await sync_to_async(response.close)()

    @asynccontextmanager
    async def _own_thread(self) -> AsyncIterator[None]:
        """The one that was used last, whose core still has the code in its cache."""
        thread = self.idle_threads.pop() if self.idle_threads else ThreadPoolExecutor(1)
        async with ThreadSensitiveContext(executor=thread):
            yield
        # One that isn't kept, as after a fault, ends once it has done its work.
        if len(self.idle_threads) < MOST_RUNNING:
            self.idle_threads.append(thread)

    def _refuse(self, path: str) -> int | None:
        """Returns the seconds until it should be sent again, or None if it may come in."""
        if _skips_the_line(path):
            return None
        if self.line.is_behind and _PREVIEW.fullmatch(path):
            return _PREVIEW_AGAIN_SECONDS  # its writer would have typed on by its turn
        if self.line.is_full:
            self._warn()
            return self.line.turn_away()
        return None

    def _warn(self) -> None:
        if monotonic() - self.warned_at > _WARN_EVERY_SECONDS:
            self.warned_at = monotonic()
            log.warning("requests come faster than this process can answer, so some are refused")


@asynccontextmanager
async def _until_they_leave(receive: Receive) -> AsyncIterator[None]:
    """Raises RequestAborted. The body has been read, so only a disconnect can come."""

    async def watch() -> None:
        await receive()
        patience.reschedule(0)

    try:
        async with asyncio.timeout(None) as patience:
            watching = asyncio.create_task(watch())
            try:
                yield
            finally:
                watching.cancel()
    except TimeoutError as error:
        if patience.expired():
            raise RequestAborted from error
        raise


def _lane(request: HttpRequest) -> str | None:
    """The pages of a rush (games/reads/rush.py) go one by one, and other games pass them."""
    return request.path if "only=own" in request.META["QUERY_STRING"] else None


def _skips_the_line(path: str) -> bool:
    return path in _HEALTH_CHECKS or path.startswith((settings.STATIC_URL, _SCRIPTS_WORDS))


def _busy(request: HttpRequest, wait: int) -> HttpResponse:
    return headers(in_the_readers_language(partial(too_busy, wait=wait)))(request)
