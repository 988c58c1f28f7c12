"""What an open game page asks of the server. When static/js/ changes that, so must `Page`."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

import httpx
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from engine.fields import Json
from ops.players import Player, beat, new_token
from ops.texts import OutOfStep, filled, whole

HEARTBEAT_SECONDS = 20
READ_MARK_SECONDS = 300  # the mean of 4 to 6 minutes
UNREAD_SECONDS = 300
WAIT_FOR_OWN = 1
WAIT_FOR_EARLIER = 1.5
WAIT_FOR_RESULT = 3
WAIT_FOR_MARKS = 25
TYPING_PAUSES = 2  # each brings a preview
TYPING_SECONDS = 0.8


class Tab(Player):
    """The socket, the requests and the timers of a page, and a record of what passed."""

    def __init__(self, http: httpx.AsyncClient, path: str, session: str = "") -> None:
        super().__init__(http, path, session)
        self.requests = Counter[str]()
        self.bytes_received = 0
        self.errors: list[str] = []
        self.posts: list[int] = []  # as delivered, so that a double would show
        self.reached: list[tuple[int, float]] = []  # each public cursor, and when
        self.work = set[asyncio.Task[Any]]()
        self.timers = set[asyncio.Task[Any]]()

    async def request(
        self, route: str, fields: Json | None = None, query: Json | None = None
    ) -> Json:
        """One try. A failure is noted in `errors`, and its answer is empty."""
        self.requests[route] += 1
        method = "GET" if fields is None else "POST"
        try:
            response = await self.http.request(
                method, urljoin(self.path, route), data=fields, params=query, headers=self.headers
            )
        except httpx.TransportError as error:
            self.errors.append(f"{route}: {type(error).__name__}")
            return {}
        self.bytes_received += len(response.content)
        if not response.is_success:
            said = response.text[:100] if response.is_client_error else ""
            self.errors.append(f"{route}: {response.status_code} {said}".strip())
            return {}
        return response.json() if "json" in response.headers.get("Content-Type", "") else {}

    def soon(self, step: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Something that follows from an action. `settle` waits for it."""
        return _start(step, self.work)

    def in_the_background(self, step: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        return _start(step, self.timers)

    async def close(self) -> None:
        tasks = self.work | self.timers
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Page(Tab):
    """A game's page, watched by someone who reads every post and leaves the forecast folded."""

    def __init__(self, http: httpx.AsyncClient, path: str, session: str = "") -> None:
        super().__init__(http, path, session)
        self.cursors: dict[str, int] = {}
        self.period = ""
        self.catching_up: asyncio.Task[None] | None = None
        self.put_off: asyncio.Task[None] | None = None
        self.asked_again = False
        self.is_writing = False  # a form is on its way, whose answer will bring a fetch
        self.has_shared_panels = False
        self.has = ""  # checksums of the panels that seldom change
        self.panels: dict[str, str] = {}
        self.held: list[Json] = []
        self.early: dict[int, Json] = {}  # frames that overtook another
        self.unsaved: dict[str, int] = {}
        self.seen_moment = 0
        self.mark_timer: asyncio.Task[None] | None = None
        self.next_mark_in: float = READ_MARK_SECONDS
        self.marks_saved = asyncio.Event()

    async def open(self, stagger: float = 1) -> None:
        """Its timers first run for this share of their time, as if it had long been open."""
        self.connection = await self.socket()
        self.next_mark_in *= stagger
        self.in_the_background(self._listen(self.connection))
        first_beat = stagger * HEARTBEAT_SECONDS
        self.in_the_background(beat(self.connection, HEARTBEAT_SECONDS, first_beat))
        if self.session:
            self.in_the_background(self.watch_notices(stagger * UNREAD_SECONDS))
        await self.catch_up()
        if not self.reached:
            raise ConnectionError(f"a page didn't open: {self.errors}")

    async def type(self, text: str, phase: int) -> None:
        for pause in range(1, TYPING_PAUSES + 1):
            draft = text[: len(text) * pause // TYPING_PAUSES]
            self.soon(self.request("preview", {"text": draft, "phase": phase}))
            await asyncio.sleep(TYPING_SECONDS / TYPING_PAUSES)

    async def say(self, text: str, phase: int) -> Json:
        return await self._send_pushed("post", {"text": text, "phase": phase})

    async def vote(self, candidate: int, phase: int) -> Json:
        return await self._send_pushed("vote", {"candidate": candidate, "phase": phase})

    async def lock_in(self, choices: dict[str, int], phase: int) -> Json:
        """A night's form, or a point."""
        fields = {f"choice-{key}": seat for key, seat in choices.items()}
        self.is_writing = True
        answer = await self.send("choose", fields | {"phase": phase, "lock": ""})
        self.is_writing = False
        self.catch_up()
        return answer

    async def send(self, route: str, fields: Json) -> Json:
        return await self.request(route, fields | {"once": new_token()})

    async def _send_pushed(self, route: str, fields: Json) -> Json:
        answer = await self.send(route, fields)
        cursors = answer.get("cursors")
        if not cursors or self._is_news(cursors):  # else the wait would only hold up `settle`
            self.soon(self._reach(cursors, WAIT_FOR_OWN))
        return answer

    def _is_news(self, cursors: Json) -> bool:
        return any(number > self.cursors.get(who, number) for who, number in cursors.items())

    async def _reach(self, cursors: Json | None, wait: float) -> None:
        await asyncio.sleep(wait)
        self.receive({"cursors": cursors})

    async def _listen(self, connection: ClientConnection) -> None:
        async with connection:
            with suppress(WebSocketException):
                async for message in connection:
                    self.bytes_received += len(message)
                    self.hear(json.loads(message))
        self.errors.append(f"socket: closed with {connection.close_code}")

    def hear(self, frame: Json) -> None:
        if "marked" in frame:
            self.marks_saved.set()
        elif "everyone" in frame.get("cursors", ()) and "after" not in frame:  # after a heartbeat
            self.in_the_background(self._reach(frame["cursors"], WAIT_FOR_OWN))
        else:
            self.receive(frame)

    def receive(self, frame: Json) -> None:
        cursors = frame.get("cursors")
        if self.catching_up:
            self.held.append(frame)
        elif not cursors:
            self.catch_up()
        elif self._is_news(cursors):
            if frame.get("after") == self.cursors["everyone"]:
                self.take(frame)
            else:
                self.mind_the_gap(frame)

    def take(self, frame: Json) -> None:
        try:
            frame = whole(frame, self.panels)
        except OutOfStep:
            self.catch_up()
            return
        self.cursors["everyone"] = frame["cursors"]["everyone"]
        self.draw(frame)
        self.follow_up(frame)

    def follow_up(self, frame: Json) -> None:
        self.has_shared_panels = "shared" in frame
        if self.has_shared_panels:
            self.panels |= filled(frame["shared"])
        if frame["refresh"]:
            self._fetch_after_any_write()
        elif frame.get("ending"):
            self._fetch_within(WAIT_FOR_RESULT)
        if following := self.early.pop(self.cursors["everyone"], None):
            self.receive(following)

    def mind_the_gap(self, frame: Json) -> None:
        if frame.get("after", -1) < self.cursors["everyone"]:
            self.has_shared_panels = False
            self._fetch_after_any_write()
        else:
            self.early[frame["after"]] = frame
            self.soon(self._reach(frame["cursors"], WAIT_FOR_EARLIER))

    def catch_up(self) -> asyncio.Task[None]:
        self.asked_again = True
        self.catching_up = self.catching_up or self.soon(self._fetch_what_was_missed())
        return self.catching_up

    def _fetch_after_any_write(self) -> None:
        if self.is_writing:
            self._fetch_within(WAIT_FOR_OWN)
        else:
            self.catch_up()

    def _fetch_within(self, seconds: float) -> None:
        self.put_off = self.put_off or self.soon(self._catch_up_after(seconds))

    async def _catch_up_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self.catch_up()

    async def _fetch_what_was_missed(self) -> None:
        while self.asked_again:
            query = {"as": "rows"}
            if self.has_shared_panels:
                query |= {"only": "own", "has": self.has}
            if self.put_off:
                self.put_off.cancel()
            self.put_off = None
            self.asked_again = False
            self.has_shared_panels = False
            if answer := await self.request("catch-up", query=self.cursors | query):
                self.cursors = answer["cursors"]
                self.period = answer["period"]
                self.asked_again |= answer["more"]
                self.has = answer["has"]
                self.draw(whole(answer, self.panels))
        waiting = [*self.early.values(), *self.held]
        self.catching_up = None
        self.early.clear()
        self.held.clear()
        for frame in waiting:
            self.receive(frame)

    def draw(self, frame: Json) -> None:
        self.reached.append((self.cursors["everyone"], time.perf_counter()))
        self.panels |= frame["panels"]
        self.posts += [post["number"] for post in frame["posts"]]
        if frame["posts"]:
            self.mark(post=self.posts[-1])
        places = re.findall(r'data-place="(\d+)"', frame["panels"].get("moments", ""))
        if places and int(places[-1]) > self.seen_moment:
            self.seen_moment = int(places[-1])
            self.mark(moment=self.seen_moment)

    def mark(self, **seen: int) -> None:
        if self.session:
            self.unsaved |= seen
            self.save_marks_later()

    def save_marks_later(self) -> None:
        if self.mark_timer is None or self.mark_timer.done():
            self.mark_timer = self.in_the_background(self.save_marks(self.next_mark_in))
            self.next_mark_in = READ_MARK_SECONDS

    async def save_marks(self, after: float = 0) -> None:
        await asyncio.sleep(after)
        if self.unsaved:
            self.soon(self._send_marks(self.unsaved))
            self.unsaved = {}

    async def _send_marks(self, marks: Json) -> None:
        self.marks_saved.clear()
        try:
            await self.connection.send(json.dumps(marks))
            await asyncio.wait_for(self.marks_saved.wait(), WAIT_FOR_MARKS)
        except (WebSocketException, TimeoutError) as error:
            self.errors.append(f"marks: {type(error).__name__}")

    async def watch_notices(self, first: float) -> None:
        await asyncio.sleep(first)
        while True:
            await self.request("/notices/unread")
            await asyncio.sleep(UNREAD_SECONDS)


async def settle(pages: list[Page]) -> None:
    """Until no page has anything left to ask for."""
    while True:
        await asyncio.sleep(0.1)
        work = [task for page in pages for task in page.work]
        if not work:
            return
        await asyncio.wait(work)


def _start(step: Coroutine[Any, Any, Any], among: set[asyncio.Task[Any]]) -> asyncio.Task[Any]:
    task = asyncio.create_task(step)
    among.add(task)
    task.add_done_callback(among.discard)
    return task
