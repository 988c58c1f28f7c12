"""What a page does when the site says that it is too busy."""

import asyncio
import random
from itertools import count
from typing import Any

import httpx

# The seconds at which the pause between tries stops doubling, as in sending.js and live.js.
_LONGEST_PAUSE = {"post": 8, "vote": 8, "choose": 8, "catch-up": 15}
_MOST_TRIES = 15


class RetryingClient(httpx.AsyncClient):
    """It sends the same request again, with the same `once`. Previews are let go."""

    def __init__(self, url: str) -> None:
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=8)
        super().__init__(base_url=url, trust_env=False, verify=False, timeout=25, limits=limits)
        self.refused: list[str] = []  # the route of each

    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        route = request.url.path.rpartition("/")[2]
        for failures in count():
            response = await super().send(request, **options)
            if not _is_busy(response) or failures == _MOST_TRIES:
                break
            self.refused.append(route)
            if route not in _LONGEST_PAUSE:
                return httpx.Response(204)
            doubled = min(2**failures, _LONGEST_PAUSE[route]) * random.uniform(0.5, 1)
            asked = int(response.headers["Retry-After"]) + random.random()
            await asyncio.sleep(max(doubled, asked))
        return response


def _is_busy(response: httpx.Response) -> bool:
    is_refusal = response.status_code == 503 and "Retry-After" in response.headers
    return is_refusal and response.json()["code"] == "busy"
