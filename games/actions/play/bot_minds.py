"""All that a bot thinks with, for one turn. It is read with no lock held."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property

from engine.policies import LEVELS
from games.actions.update import GameUpdate
from games.models import Post, Seat
from games.reads import quotas
from games.reads.loaded import LoadedGame
from games.reads.sight import sight_of

Step = Callable[[GameUpdate, Seat], None]
"""What a bot has decided to do. It runs under the lock, so it does no thinking."""


class Mind:
    def __init__(self, loaded: LoadedGame, seat: Seat, now: datetime) -> None:
        assert loaded.phase is not None
        self.loaded = loaded
        self.phase = loaded.phase
        self.seat = seat
        self.now = now
        self.policy = LEVELS[loaded.game.bot_level]()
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
