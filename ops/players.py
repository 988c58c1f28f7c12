"""A player's browser, without the browser: the same forms, socket and catching up."""

import asyncio
import json
import re
import secrets
from contextlib import suppress
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from engine.fields import Json
from ops.texts import OutOfStep, whole

CSRF = "x" * 32  # Django asks only that the cookie and the header agree


def new_http(url: str) -> httpx.AsyncClient:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=8)
    return httpx.AsyncClient(base_url=url, trust_env=False, verify=False, timeout=30, limits=limits)


class Player:
    def __init__(self, http: httpx.AsyncClient, path: str = "/", session: str = "") -> None:
        self.http = http
        self.path = path
        self.session = session
        self.retries = 0

    @property
    def headers(self) -> dict[str, str]:
        cookie = f"csrftoken={CSRF}; qm_session={self.session}"
        return {"Cookie": cookie, "X-CSRFToken": CSRF, "Accept": "application/json"}

    async def ask(self, page: str, fields: Json | None = None, **query: int) -> httpx.Response:
        """Tries until the site answers, as a person would. So a form can arrive twice."""
        method = "GET" if fields is None else "POST"
        form = None if fields is None else {"once": new_token()} | fields
        for _ in range(240):
            with suppress(httpx.TransportError):
                response = await self.http.request(
                    method, self.path + page, data=form, params=query, headers=self.headers
                )
                if response.status_code < 500:
                    self.session = response.cookies.get("qm_session") or self.session
                    return response
            self.retries += 1
            await asyncio.sleep(0.5)
        raise TimeoutError(f"the site never answered {page}")

    async def post(self, text: str, phase: int, once: str = "") -> httpx.Response:
        return await self.ask("post", {"text": text, "phase": phase, "once": once or new_token()})

    def socket(self) -> connect:
        site = str(self.http.base_url).rstrip("/")
        return connect(
            f"ws{site.removeprefix('http')}{self.path}socket",
            origin=Origin(site),
            additional_headers={"Cookie": self.headers["Cookie"]},
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            max_size=None,
        )


def new_token() -> str:
    return secrets.token_hex(8)


async def beat(socket: ClientConnection, seconds: float, first: float = 0) -> None:
    with suppress(WebSocketException):
        await asyncio.sleep(first)
        while True:
            await socket.send("ping")
            await asyncio.sleep(seconds)


class Follower(Player):
    """Keeps a copy of the thread and the panels by the rules of static/js/live.js."""

    def __init__(self, http: httpx.AsyncClient) -> None:
        super().__init__(http)
        self.cursors: dict[str, int] = {"everyone": 0}
        self.posts: list[tuple[int, str]] = []  # as delivered, so that a double would show
        self.panels: dict[str, str] = {}
        self.period = ""

    async def follow(self) -> None:
        while True:
            with suppress(OSError, WebSocketException, EOFError):
                async with self.socket() as socket:
                    heartbeat = asyncio.create_task(beat(socket, 4, first=4))
                    try:
                        await self._catch_up()
                        async for message in socket:
                            await self._receive(json.loads(message))
                    finally:
                        heartbeat.cancel()
            await asyncio.sleep(1)

    def find(self, panel: str, pattern: str) -> list[Any]:
        return re.findall(pattern, self.panels.get(panel, ""), re.DOTALL)

    async def _receive(self, frame: Json) -> None:
        cursors = frame.get("cursors", {})
        if cursors and all(n <= self.cursors.get(who, 0) for who, n in cursors.items()):
            return
        if frame.get("after") == self.cursors["everyone"]:
            with suppress(OutOfStep):
                self._take(whole(frame, self.panels))
                if not frame["refresh"]:
                    return
        await self._catch_up()

    async def _catch_up(self) -> None:
        answer = {"more": True, "period": self.period}
        while answer["more"]:
            answer = (await self.ask("catch-up", None, **self.cursors)).raise_for_status().json()
            self._take(answer)
        self.period = str(answer["period"])

    def _take(self, frame: Json) -> None:
        self.cursors |= frame["cursors"]
        self.panels |= frame["panels"]
        self.posts += [(post["number"], post["html"]) for post in frame["posts"]]
