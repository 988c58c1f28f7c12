"""Where "Play again" leads from a game that is over, and for whom."""

from dataclasses import dataclass
from functools import cached_property

from games.groups.reads.games import open_game
from games.models import Game, Group
from games.reads.loaded import LoadedGame
from games.reads.succession import has_a_place, last_tables
from games.reads.visibility import Viewer


@dataclass
class Onward:
    viewer: Viewer

    @cached_property
    def group(self) -> Group | None:
        group_id = self.viewer.loaded.game.group_id
        return Group.objects.filter(pk=group_id).first() if group_id else None

    @cached_property
    def game(self) -> Game | None:
        """The group's next, in its lobby or in play."""
        return open_game(self.group) if self.group else None

    @cached_property
    def is_member(self) -> bool:
        user = self.viewer.user
        return bool(user and self.group and self.group.members.filter(user=user).exists())

    @cached_property
    def was_removed(self) -> bool:
        user = self.viewer.user
        return bool(user and self.group and self.group.removed.filter(pk=user.pk).exists())

    @property
    def took_part(self) -> bool:
        viewer = self.viewer
        return bool(viewer.mod or (viewer.seat if self._old.kind.has_lobby else viewer.is_host))

    @cached_property
    def is_last_table(self) -> bool:
        return self.group is None or self._old in last_tables(self.group.pk)

    @property
    def is_table_invited(self) -> bool:
        """Whether it admits those of its people, and its screens, who aren't members."""
        return self._old.leads_to_next and self.is_last_table and not self.was_removed

    @cached_property
    def has_a_place(self) -> bool:
        user = self.viewer.user
        return bool(user and self.game and has_a_place(LoadedGame(self.game), user.pk))

    @property
    def may_play(self) -> bool:
        if self.is_member:
            return self.took_part or self._old.kind.has_lobby
        if not self.took_part or self.was_removed:
            return False
        return self.is_table_invited or self.has_a_place or bool(self.game and self.game.is_public)

    @property
    def is_too_late(self) -> bool:
        return self.game is not None and self.game.in_play and not self.has_a_place

    @property
    def _old(self) -> Game:
        return self.viewer.loaded.game
