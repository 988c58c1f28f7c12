"""Open pages, a steady stream of posts and votes, and when each reaches its last page."""

import asyncio
import math
import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random

from benchmarks.timing import ms
from engine.fields import Json
from ops.load.pages import TYPING_SECONDS, Page, settle
from ops.load.retrying import RetryingClient
from ops.load.sites import DAY_1, Site
from ops.players import new_token

_OPENING_AT_ONCE = 8
_LINE = "I don't trust how quiet that end of the table has been. **Say something**, {}."


class Room:
    """One game's players, in the order of their seats, and its spectators."""

    def __init__(self, site: Site, game: Json) -> None:
        self.game = game
        self.http = RetryingClient(site.url)
        self.players = [Page(self.http, game["path"], key) for key in game["sessions"]]
        self.pages = list(self.players)
        self.turns = 0
        self.votes = [0] * len(self.players)
        self.standing: dict[int, int] = {}  # each seat's last vote to be answered
        self.acknowledged = 0
        self.repeated_votes = 0  # as tries overtake each other. They rightly make no post.

    def add_spectators(self, number: int) -> list[Page]:
        """They aren't signed in. Their pages have yet to be opened."""
        added = [Page(self.http, self.game["path"]) for _ in range(number)]
        self.pages += added
        return added

    async def vote(self, seat: int, phase: int = DAY_1) -> Json:
        """Each goes round their next five neighbours, so there is never a majority."""
        self.votes[seat] += 1
        candidate = (seat + 1 + self.votes[seat] % 5) % len(self.players)
        if answer := await self.players[seat].vote(candidate, phase):
            self.repeated_votes += self.standing.get(seat) == candidate
            self.standing[seat] = candidate
        return answer

    async def take_turn(self, is_vote: bool) -> "Sent":
        seat = self.turns % len(self.players)
        self.turns += 1
        player = self.players[seat]
        text = _LINE.format(new_token())
        await (asyncio.sleep(TYPING_SECONDS) if is_vote else player.type(text, DAY_1))
        at = time.perf_counter()
        answer = await (self.vote(seat) if is_vote else player.say(text, DAY_1))
        self.acknowledged += bool(answer)
        return Sent(self, at, answer["cursors"]["everyone"] if answer else math.inf)


@dataclass
class Sent:
    room: Room
    at: float
    cursor: float

    def latency(self) -> float:
        """Infinite if it was refused, or a page never got it."""
        latest = self.at
        for page in self.room.pages:
            index = bisect_left(page.reached, (self.cursor,))
            latest = max(latest, page.reached[index][1] if page.reached[index:] else math.inf)
        return latest - self.at


@dataclass
class Measured:
    latencies: list[float]
    errors: list[str]

    def latency(self, percentile: int) -> float:
        return sorted(self.latencies)[math.ceil(len(self.latencies) * percentile / 100) - 1]

    def __str__(self) -> str:
        times = f"median {ms(self.latency(50))}, 95th percentile {ms(self.latency(95))}"
        return f"{times}, {describe(self.errors)}" if self.errors else times


def describe(errors: list[str]) -> str:
    return f"{len(errors)} errors, such as {errors[0]}" if errors else "no error"


def pages_of(rooms: Sequence[Room]) -> list[Page]:
    return [page for room in rooms for page in room.pages]


def take_errors(pages: list[Page]) -> list[str]:
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.errors.clear()
    return errors


def take_refusals(rooms: Sequence[Room]) -> list[str]:
    refused = [each for room in rooms for each in room.http.refused]
    for room in rooms:
        room.http.refused.clear()
    return refused


async def open_pages(pages: list[Page]) -> None:
    """Their timers are spread evenly, as those of pages that were opened at all times."""
    turns = list(enumerate(Random(0).sample(pages, len(pages)), 1))

    async def open_some() -> None:
        while turns:
            turn, page = turns.pop()
            await page.open(stagger=turn / len(pages))

    await asyncio.gather(*(open_some() for _ in range(_OPENING_AT_ONCE)))
    await settle(pages)


@asynccontextmanager
async def rooms_for(site: Site, games: list[Json]) -> AsyncIterator[list[Room]]:
    rooms = [Room(site, game) for game in games]
    try:
        yield rooms
    finally:
        await asyncio.gather(*(page.close() for page in pages_of(rooms)))
        await asyncio.gather(*(room.http.aclose() for room in rooms))


async def talk(rooms: Sequence[Room], rate: float, seconds: float) -> Measured:
    """Half are votes. Each leaves on time whether or not the last was answered, as real ones do."""
    in_turn = sorted(rooms, key=lambda room: room.turns)
    began = time.perf_counter()
    turns = []
    for number in range(max(round(rate * seconds), 1)):
        await asyncio.sleep(began + number / rate - time.perf_counter())
        room = in_turn[number % len(rooms)]
        # The games alternate, and so do each game and each seat.
        is_vote = (rooms.index(room) // 2 + sum(divmod(room.turns, len(room.players)))) % 2 == 0
        turns.append(asyncio.create_task(room.take_turn(is_vote)))
    sent = await asyncio.gather(*turns)
    pages = pages_of(rooms)
    await _wait_for_arrival(sent)
    await asyncio.gather(*(task for page in pages for task in page.work), return_exceptions=True)
    return Measured([each.latency() for each in sent], take_errors(pages))


async def _wait_for_arrival(sent: list[Sent], seconds: float = 25) -> None:
    """Long enough for a heartbeat to find a last frame that went astray."""
    stop = time.monotonic() + seconds
    awaited = [each for each in sent if each.cursor < math.inf]
    while awaited and time.monotonic() < stop:
        await asyncio.sleep(0.2)
        awaited = [each for each in awaited if each.latency() == math.inf]
