"""All that a bot thinks with, for one turn. It is read with no lock held."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property, lru_cache

from engine.policies import LEVELS, Policy
from games.actions.update import GameUpdate
from games.models import Post, Seat
from games.reads import quotas
from games.reads.loaded import LoadedGame
from games.reads.sight import sight_of

Step = Callable[[GameUpdate, Seat], None]
"""What a bot has decided to do. It runs under the lock, so it does no thinking."""


@lru_cache(maxsize=128)
def _policy_of(game: str, seat: int, level: Callable[[], Policy]) -> Policy:
    """A seat keeps its own for a while, which saves it reading the same claims at each turn."""
    return level()


class Mind:
    def __init__(self, loaded: LoadedGame, seat: Seat, now: datetime) -> None:
        assert loaded.phase is not None
        self.loaded = loaded
        self.phase = loaded.phase
        self.seat = seat
        self.now = now
        level: Callable[[], Policy] = LEVELS[loaded.game.bot_level]
        self.policy = _policy_of(loaded.game.code, seat.number, level)
        self.sight = sight_of(loaded, seat)

    @cached_property
    def has_posts_left(self) -> bool:
        quota = quotas.quota_of(self.loaded, self.seat, self.now)
        return quota is None or quota.left != 0

    @cached_property
    def remarks(self) -> list[Post]:
        """By any bot, in this phase."""
        return list(self.loaded.game.posts.filter(phase=self.phase, data__has_key="cue"))

    @property
    def own_remarks(self) -> list[Post]:
        return [post for post in self.remarks if post.seat_id == self.seat.pk]
