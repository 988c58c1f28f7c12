"""Which puzzles are open. Each is made once and kept, so no run of requests makes much work."""

from datetime import date, timedelta
from functools import cache, lru_cache

from django.utils import timezone

from engine.puzzles import making

DAYS_OPEN = 366

daily = lru_cache(maxsize=DAYS_OPEN + 1)(making.daily)
lesson = cache(making.lesson)


def today() -> date:
    """In UTC, so that everyone has the same puzzle."""
    return timezone.now().date()


def first_open() -> date:
    return today() - timedelta(days=DAYS_OPEN - 1)


def is_open(day: date) -> bool:
    return first_open() <= day <= today()
