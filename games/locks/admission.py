"""A web process works on a few requests at a time. More wait in line, and the rest are refused.

Threads share one interpreter, so more of them at once would finish no sooner. They would only
starve the sockets and the pulse, and a page that hears nothing asks for more.

A long line is for a burst. One that overflows is no burst, and pages that try again would keep it
full, and everyone waiting, until the last of them was through. So it is then kept short,
and those who are refused are told to come back one after another, at the pace of the line.
"""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import partial
from time import monotonic
from weakref import WeakValueDictionary

AT_ONCE = 4
TURN_SECONDS = 0.5  # a slower request goes on, but the next no longer waits for it
MOST_RUNNING = 32  # with those slower ones
ALWAYS_ROOM_FOR = 150  # in line: the largest game and its watchers, however slow the machine
MOST_WAITING = 400
SLOW_LINE_SECONDS = 1
SHORT_LINE = 16  # enough that no turn goes unused
CALM_SECONDS = 2  # with nobody turned away, after which an overload is over
LATEST_RETURN_SECONDS = 30
_PACE_OVER = 20  # about this many of the last turns

_step_aside: ContextVar[Callable[[], object] | None] = ContextVar("step_aside", default=None)


class _Place:
    """One share of a semaphore. It can be given up early, and more than once."""

    def __init__(self, among: asyncio.Semaphore) -> None:
        self._among = among
        self._is_held = False

    async def take(self) -> None:
        self._is_held = await self._among.acquire()

    def give_up(self) -> None:
        if self._is_held:
            self._is_held = False
            self._among.release()


class Line:
    def __init__(self) -> None:
        self._running = asyncio.Semaphore(MOST_RUNNING)
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._lanes = WeakValueDictionary[str, asyncio.Semaphore]()
        self._waiting_since: dict[object, float] = {}  # the oldest first
        self._overflowed_at = -math.inf
        self._pace = 0.0  # the seconds between turns, while all are in use
        self._last_return = -math.inf

    @property
    def is_behind(self) -> bool:
        """Then what can be done without isn't worth a turn."""
        return self._is_overloaded or self._is_slow

    @property
    def is_full(self) -> bool:
        return len(self._waiting_since) >= self._room

    def turn_away(self) -> int:
        """Returns the seconds after which there should be a turn for them."""
        now = monotonic()
        self._overflowed_at = now
        wait = min(max(self._last_return - now, 0) + self._pace, LATEST_RETURN_SECONDS)
        self._last_return = now + wait
        return max(math.ceil(wait), 1)

    @property
    def _room(self) -> int:
        if self._is_overloaded:
            return SHORT_LINE
        return ALWAYS_ROOM_FOR if self._is_slow else MOST_WAITING

    @property
    def _is_overloaded(self) -> bool:
        return monotonic() - self._overflowed_at < CALM_SECONDS

    @property
    def _is_slow(self) -> bool:
        oldest = next(iter(self._waiting_since.values()), None)
        return oldest is not None and monotonic() - oldest > SLOW_LINE_SECONDS

    @asynccontextmanager
    async def turn(self, lane: str | None = None) -> AsyncIterator[None]:
        """Those in one lane go one at a time, and only the first of them stands in anyone's way."""
        loop = asyncio.get_running_loop()
        alone = asyncio.Semaphore(1)
        first_in_lane = _Place(self._lanes.setdefault(lane, alone) if lane else alone)
        running = _Place(self._running)
        turn = _Place(self._turns)

        def let_the_next_start() -> None:
            turn.give_up()
            first_in_lane.give_up()

        def leave() -> None:
            let_the_next_start()
            running.give_up()

        self._waiting_since[turn] = monotonic()
        try:
            await first_in_lane.take()
            await running.take()
            await turn.take()
            del self._waiting_since[turn]
            began = monotonic()
            loop.call_later(TURN_SECONDS, let_the_next_start)
            _step_aside.set(partial(loop.call_soon_threadsafe, leave))
            yield
            held = min(monotonic() - began, TURN_SECONDS)
            self._pace += (held / AT_ONCE - self._pace) / _PACE_OVER
        finally:
            self._waiting_since.pop(turn, None)
            leave()


def step_aside() -> None:
    """For a request that is about to wait a long time, doing nothing. It no longer counts."""
    if leave := _step_aside.get():
        leave()
