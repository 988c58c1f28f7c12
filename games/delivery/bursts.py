"""When many act in one game at once, their updates share a frame, and the board is drawn once.

An action that has the process to itself is pushed at once, and never waits.
"""

import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic, sleep

from games.delivery.frames import frames_for
from games.delivery.publish import publish
from games.models import Event, Post
from games.reads.loaded import LoadedGame

GAP_SECONDS = 0.15
_SHAREABLE = {"post", "count", "pointed", "locked"}


@dataclass
class Change:
    loaded: LoadedGame
    events: list[Event]
    posts: list[Post]
    before: LoadedGame | None = None  # its first vote or point
    stale: Collection[int] = ()  # users whose pages must fetch their panels again
    recheck: bool = False  # someone has lost access

    def send(self) -> None:
        frames = frames_for(self.loaded, self.events, self.posts, self.before, self.stale)
        publish(frames, self.recheck)

    @property
    def public(self) -> list[Event]:
        return [event for event in self.events if event.audience == Event.Audience.EVERYONE]

    @property
    def numbers(self) -> list[int]:
        return [event.number for event in self.public]

    @property
    def can_share(self) -> bool:
        kinds = {event.kind for event in self.public}
        return bool(kinds) and kinds <= _SHAREABLE and not (self.stale or self.recheck)


_lock = threading.Lock()
_writers = 0
_waiting: dict[int, list[Change]] = {}  # by game
_next_push: dict[int, float] = {}


@contextmanager
def writing() -> Iterator[None]:
    """Around a request that writes, from before it waits for the database's lock."""
    global _writers
    with _lock:
        _writers += 1
    try:
        yield
    finally:
        with _lock:
            _writers -= 1


def push(change: Change) -> None:
    """The first to wait sends the frame, for all who join it."""
    if not change.can_share:
        change.send()
        return
    game_id = change.loaded.game.pk
    with _lock:
        if game_id in _waiting:
            _waiting[game_id].append(change)
            return
        _waiting[game_id] = [change]
        wait = _next_push.get(game_id, 0) - monotonic() if _writers > 1 else 0
    if wait > 0:
        sleep(wait)
    with _lock:
        changes = _waiting.pop(game_id)
        _note_push(game_id)
    for run in _runs(changes):
        run.send()


def _note_push(game_id: int) -> None:
    now = monotonic()
    for quiet in [game for game, due in _next_push.items() if due < now]:
        del _next_push[quiet]
    _next_push[game_id] = now + GAP_SECONDS


def _runs(changes: Sequence[Change]) -> list[Change]:
    """A frame can have no gap, and another process may have made the updates in between."""
    runs: list[Change] = []
    for change in sorted(changes, key=lambda change: change.numbers[0]):
        if runs and runs[-1].numbers[-1] + 1 == change.numbers[0]:
            first = runs.pop()
            events = first.events + change.events
            posts = first.posts + change.posts
            runs.append(Change(change.loaded, events, posts, first.before or change.before))
        else:
            runs.append(change)
    return runs
