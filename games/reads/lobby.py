"""The lobby's chat and its reserves, as one person may see them.

In an anonymous game, knowing who is next in line would name a later replacement. So there the
reserves are nameless to all but the mods, and don't chat.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.utils.translation import gettext

from games.models import Seat, User, Waiting
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

LONGEST_LINE = 500
_LINES_SHOWN = 100


@dataclass(frozen=True)
class Line:
    id: int
    name: str  # empty if the site says it
    text: str  # empty if it is hidden
    at: datetime
    seat: Seat | None
    is_own: bool
    is_mods: bool
    is_hidden: bool


@dataclass(frozen=True)
class Reserve:
    id: int
    name: str  # empty if it is a secret
    is_own: bool


def chat_name(loaded: LoadedGame, user: User | None) -> str:
    """The name that they would chat under. Refuses those who may not."""
    if user is not None:
        if seat := loaded.seat_held_by(user.pk):
            return seat.name
        if loaded.mod_role(user.pk):
            return user.name
        if reserve := loaded.game.waiting.filter(user=user).first():
            if loaded.game.is_anonymous:
                raise Refusal(
                    Code.NOT_ALLOWED,
                    gettext("Reserves don't chat in an anonymous game, to stay unknown."),
                )
            return reserve.name
    raise Refusal(Code.NOT_SEATED, gettext("Join the game to chat."))


@dataclass
class Lobby:
    viewer: Viewer

    @cached_property
    def lines(self) -> list[Line]:
        """The latest, oldest first. From the start on, nobody is shown any."""
        loaded = self.viewer.loaded
        if not loaded.game.in_lobby:
            return []
        latest = list(loaded.game.lobby_lines.reverse()[:_LINES_SHOWN])
        return [
            Line(
                id=line.pk,
                name=line.name,
                text="" if line.is_hidden else line.text or line.get_topic_display(),
                at=line.created_at,
                seat=loaded.seat_held_by(line.user_id),
                is_own=self._is_viewer(line.user_id),
                is_mods=loaded.mod_role(line.user_id) is not None,
                is_hidden=line.is_hidden,
            )
            for line in reversed(latest)
        ]

    @cached_property
    def why_no_chat(self) -> str:
        try:
            chat_name(self.viewer.loaded, self.viewer.user)
        except Refusal as refusal:
            return str(refusal)
        return ""

    @cached_property
    def reserves(self) -> list[Reserve]:
        return [self._shown(waiting) for waiting in self.viewer.loaded.game.waiting.all()]

    @property
    def own_place(self) -> int | None:
        """Among the reserves, from 1."""
        return next((n for n, reserve in enumerate(self.reserves, 1) if reserve.is_own), None)

    @property
    def marks(self) -> list[str]:
        """By which a page knows its own lines, and its own place among the reserves."""
        if self.viewer.seat:
            return [f"player {self.viewer.seat.name}"]
        if self.viewer.mod and self.viewer.user:
            return [f"mod {self.viewer.user.name}"]
        own = next((reserve for reserve in self.reserves if reserve.is_own), None)
        return [f"player {own.name}", "reserve", f"reserve-{own.id}"] if own else []

    def _shown(self, waiting: Waiting) -> Reserve:
        is_own = self._is_viewer(waiting.user_id)
        is_named = is_own or self.viewer.mod or not self.viewer.loaded.game.is_anonymous
        return Reserve(waiting.pk, waiting.name if is_named else "", is_own)

    def _is_viewer(self, user_id: int | None) -> bool:
        return self.viewer.user is not None and self.viewer.user.pk == user_id
