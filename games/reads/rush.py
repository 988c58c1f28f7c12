"""When a phase changes, every page asks for its own panels at once. They share one loaded game.

A page gets what it would have got had it been the first to ask, with the cursors of that moment.
So whatever has happened since reaches it as usual, by a frame.
"""

import threading
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from time import monotonic
from typing import Any, TypeVar

from engine.voting import Count
from games.languages import wording
from games.models import Game, Seat
from games.reads.loaded import LoadedGame

T = TypeVar("T")

_SECONDS = 3


class Rush(LoadedGame):
    """Many requests read it, so nothing may change it."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.ends = monotonic() + _SECONDS
        self._fragments: dict[Hashable, dict[str, str]] = {}
        self._read: dict[Hashable, Any] = {}

    @cached_property
    def count(self) -> Count:
        return super().count

    @cached_property
    def living(self) -> list[Seat]:
        return super().living

    @cached_property
    def _seats_by_user(self) -> dict[int, Seat]:
        return {seat.user_id: seat for seat in self.seats.values() if seat.user_id}

    def seat_held_by(self, user_id: int | None) -> Seat | None:
        return self._seats_by_user.get(user_id or 0)

    def once(self, read: Callable[..., T], *values: Hashable) -> T:
        if (read, values) not in self._read:
            self._read[read, values] = read(self, *values)
        found: T = self._read[read, values]
        return found

    def fragments(self, part: Hashable) -> dict[str, str]:
        """What has been drawn of a part of a template. See templatetags/fragments.py."""
        return self._fragments.setdefault((part, *self._past_names.items()), {})

    def of_user(
        self, user_id: int, read: Callable[..., Mapping[int, T]], *values: Hashable
    ) -> T | None:
        if user_id not in self._seats_by_user:
            return super().of_user(user_id, read, *values)
        return self.once(read, tuple(self._seats_by_user), *values).get(user_id)


_lock = threading.Lock()
_rushes: dict[tuple[int, str], Rush] = {}  # by game and language, as much that they keep is worded


def rush_of(game: Game) -> Rush:
    """`game` has just been read. If its row has changed, the rush starts afresh."""
    key = (game.pk, wording().language)
    with _lock:
        for ended in [each for each, rush in _rushes.items() if rush.ends < monotonic()]:
            del _rushes[ended]
        if key not in _rushes or _row(_rushes[key].game) != _row(game):
            _rushes[key] = Rush(game)
        return _rushes[key]


def _row(game: Game) -> list[object]:
    return [getattr(game, field.attname) for field in Game._meta.concrete_fields]
