"""Django's ASGI handler, for a site whose middleware and views are all synchronous."""

import logging
import math
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from time import monotonic
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from games.locks.admission import MOST_RUNNING, Line
from games.views.busy import too_busy
from games.views.languages import in_the_readers_language
from quantum_mafia.middleware import headers
from quantum_mafia.request_size import Receive, Send

log = logging.getLogger(__name__)

_HEALTH_CHECKS = ("/healthz", "/metrics")
_SCRIPTS_WORDS = "/words/"  # served from memory, and no script runs without them
_PREVIEW = re.compile(r"/games/[^/]+/preview")
_WARN_EVERY_SECONDS = 60
_PREVIEW_AGAIN_SECONDS = 1


class OneHopHandler(ASGIHandler):
    """Django's own passes a request between the event loop and its thread for each hook."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.answer = sync_to_async(self.get_response)
        self.line = Line()
        self.warned_at = -math.inf
        self.idle_threads: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """A request has a thread to itself, as in Django's, and the next one gets it afterwards."""
        thread = self.idle_threads.pop() if self.idle_threads else ThreadPoolExecutor(1)
        async with ThreadSensitiveContext(executor=thread):
            await self.handle(scope, receive, send)
        # One that isn't kept, as after a fault, ends once it has done its work.
        if len(self.idle_threads) < MOST_RUNNING:
            self.idle_threads.append(thread)

    async def handle(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        """Django's own would start a thread even for a refusal, and an overload has many."""
        if wait := self._refuse(scope["path"]):
            request, unreadable = self.create_request(scope, BytesIO())
            response = _busy(request, wait) if request else unreadable
            assert response is not None
            await self.send_response(response, send)
        else:
            await super().handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """The body has been read and the answer is sent later, so a slow client holds no turn."""
        if _skips_the_line(request.path):
            return await self.answer(request)
        if wait := self._refuse(request.path):  # the line has grown while it was read
            return _busy(request, wait)
        async with self.line.turn():
            return await self.answer(request)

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


def _skips_the_line(path: str) -> bool:
    return path in _HEALTH_CHECKS or path.startswith((settings.STATIC_URL, _SCRIPTS_WORDS))


def _busy(request: HttpRequest, wait: int) -> HttpResponse:
    return headers(in_the_readers_language(partial(too_busy, wait=wait)))(request)
