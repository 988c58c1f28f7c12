"""Django's ASGI handler, for a site whose middleware and views are all synchronous."""

import logging
import math
import re
from time import monotonic

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase

from games.locks.admission import Line
from games.views.busy import too_busy
from quantum_mafia.middleware import headers

log = logging.getLogger(__name__)

_HEALTH_CHECKS = ("/healthz", "/metrics")
_PREVIEW = re.compile(r"/games/[^/]+/preview")
_WARN_EVERY_SECONDS = 60


class OneHopHandler(ASGIHandler):
    """Django's own passes a request between the event loop and its thread for each hook."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.line = Line()
        self.warned_at = -math.inf

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """The body has been read and the answer is sent later, so a slow client holds no turn."""
        answer = sync_to_async(self.get_response)
        if request.path_info in _HEALTH_CHECKS or request.path.startswith(settings.STATIC_URL):
            return await answer(request)
        if self.line.is_slow and _PREVIEW.fullmatch(request.path_info):
            return headers(too_busy)(request)  # its writer would have typed on by its turn
        if self.line.is_full:
            self._warn()
            return headers(too_busy)(request)
        async with self.line.turn():
            return await answer(request)

    def _warn(self) -> None:
        if monotonic() - self.warned_at > _WARN_EVERY_SECONDS:
            self.warned_at = monotonic()
            log.warning("requests come faster than this process can answer, so some are refused")
