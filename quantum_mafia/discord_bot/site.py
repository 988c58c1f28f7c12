"""Calls to the site's API, which wait for a site that is down or busy."""

import asyncio
import logging
import math
import time
from dataclasses import dataclass, field, replace
from typing import Any

import aiohttp

from quantum_mafia.discord_bot.wording import in_force

Json = dict[str, Any]

log = logging.getLogger(__name__)

_FIRST_WAIT = 0.5  # seconds
_LONGEST_WAIT = 15.0
_TIMEOUT = aiohttp.ClientTimeout(total=30)


class Refused(Exception):
    """The site's "no". Its text is a sentence for people."""

    def __init__(self, status: int, code: str, problem: str) -> None:
        super().__init__(problem)
        self.status = status
        self.code = code


class Unreachable(Exception):
    """The site gave no answer in time. A write may or may not have counted."""


@dataclass(frozen=True)
class Site:
    session: aiohttp.ClientSession
    address: str
    headers: dict[str, str] = field(repr=False)
    gives_up_at: float = math.inf  # on the monotonic clock

    def within(self, seconds: float) -> "Site":
        return replace(self, gives_up_at=time.monotonic() + seconds)

    def as_player(self, player: int, tap: int) -> "Site":
        """A write that is tried again counts once, by the id of the tap."""
        own = {"Outside-Id": str(player), "Idempotency-Key": str(tap)}
        return replace(self, headers=self.headers | own)

    async def get(self, path: str, **query: str | int) -> Json:
        return await self._call("GET", path, params=query)

    async def post(self, path: str, **body: object) -> Json:
        return await self._call("POST", path, json=body)

    async def every(self, path: str, **query: str | int) -> list[Json]:
        """The items of all of a list's pages."""
        items: list[Json] = []
        while True:
            page = await self.get(path, limit=200, **query)
            items += page["items"]
            if page["next"] is None:
                return items
            query["after"] = page["next"]

    async def _call(self, method: str, path: str, **request: Any) -> Json:
        usual_wait = _FIRST_WAIT
        while True:
            status, answer, asked_wait = await self._try(method, path, request)
            if status == 200:
                return answer
            wait = asked_wait or usual_wait
            is_too_long = time.monotonic() + wait > self.gives_up_at
            if 400 <= status < 500 and (status != 429 or is_too_long) and "problem" in answer:
                raise Refused(status, answer.get("code", ""), answer["problem"])
            if is_too_long:
                raise Unreachable
            if usual_wait == _FIRST_WAIT:
                log.warning("The site is down or busy. Waiting for it.")
            await asyncio.sleep(wait)
            usual_wait = min(2 * usual_wait, _LONGEST_WAIT)

    async def _try(self, method: str, path: str, request: Json) -> tuple[int, Json, int]:
        """The status, or 0 for no answer of the API's; the body; and the seconds to wait."""
        try:
            async with self.session.request(
                method,
                f"{self.address}/api/v1/{path}",
                headers=self.headers | {"Accept-Language": in_force.get().language},
                allow_redirects=False,
                timeout=_TIMEOUT,
                **request,
            ) as response:
                wait = response.headers.get("Retry-After", "")
                seconds = int(wait) if wait.isdecimal() else 0
                if response.content_type != "application/json":  # a proxy's page
                    return 0, {}, seconds
                return response.status, await response.json(), seconds
        except (aiohttp.ClientError, TimeoutError, ValueError):
            return 0, {}, 0
