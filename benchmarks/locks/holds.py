"""Timing the lock, and the vote that it is compared with."""

import gc
import threading
import time
from collections.abc import Callable
from statistics import median
from typing import TypeVar
from unittest.mock import patch

from django.contrib.sessions.models import Session

from benchmarks.timing import processor_seconds

R = TypeVar("R")

# What a vote held the lock for at e31560e, in yardsticks. It is fixed, so that a cheaper vote
# doesn't raise the target. docs/benchmark.md says how it was measured.
_A_VOTE = 1.7


class _TimedLock:
    def __init__(self) -> None:
        self.longest = 0.0
        self._lock = threading.Lock()
        self._since = 0.0

    def acquire(self, timeout: float) -> bool:
        is_held = self._lock.acquire(timeout=timeout)
        self._since = time.thread_time()
        return is_held

    def release(self) -> None:
        self.longest = max(self.longest, time.thread_time() - self._since)
        self._lock.release()


def longest_hold(work: Callable[[], R]) -> tuple[float, R]:
    """In processor time. The collector is off, as it would fall on any route by chance."""
    lock = _TimedLock()
    gc.disable()
    try:
        with patch("quantum_mafia.sqlite.base._turn_to_write", lock):
            result = work()
    finally:
        gc.enable()
    return lock.longest, result


def yardstick() -> float:
    """Work of a vote's kind that runs none of the site's code."""

    def queries() -> None:
        for key in range(20):
            Session.objects.filter(pk=str(key)).first()

    return median(processor_seconds(queries) for _ in range(3))


def a_votes_hold() -> float:
    return _A_VOTE * yardstick()
