"""What the graveyard's page shows."""

from functools import cached_property

from django.utils import timezone

from engine.fields import Json
from games.graveyard import reads
from games.models import GravePost, Invitation, Seat
from games.reads.devices import on_device_of
from games.reads.threads import PAGE, page_of
from games.reads.visibility import Viewer


class Graveyard:
    """With `page`, one page of older posts. Without, the latest, live."""

    def __init__(self, viewer: Viewer, page: int | None = None) -> None:
        self.viewer = viewer
        self.game = viewer.loaded.game
        self.user_id = viewer.user.pk if viewer.user else None
        # Before the posts are read, so that none can fall between them and the page's cursor.
        self.change = reads.last_change(self.game.pk)
        self.last_post = reads.last_post(self.game)
        self.pages = range(1, page_of(self.last_post) + 1)
        self.page = None if page is None else min(max(page, 1), self.pages[-1])

    @property
    def first_shown(self) -> int:
        return (self.page - 1) * PAGE + 1 if self.page else max(self.last_post - PAGE + 1, 1)

    @cached_property
    def posts(self) -> list[GravePost]:
        span = (self.first_shown, self.first_shown + PAGE - 1)
        return list(reads.posts_of(self.game).filter(number__range=span))

    @cached_property
    def company(self) -> reads.Company:
        return reads.company(self.viewer.loaded)

    @property
    def dead(self) -> list[Seat]:
        """The latest first. Bots too, or their absence would give them away under an alias."""
        out = [seat for seat in self.viewer.loaded.seats.values() if seat.is_out]
        return sorted(out, key=lambda seat: seat.out_since_post or 0, reverse=True)

    @cached_property
    def read_up_to(self) -> int:
        return reads.read_up_to(self.game, self.user_id)

    @property
    def has_unread_above(self) -> bool:
        return self.viewer.in_graveyard and self.read_up_to + 1 < self.first_shown

    @property
    def living_friends(self) -> list[Seat]:
        return [seat for seat in on_device_of(self.viewer.loaded, self.user_id) if not seat.is_out]

    @property
    def links(self) -> list[Invitation]:
        if not self.viewer.mod:
            return []
        return list(self.game.invitations.filter(role=Invitation.GUEST).order_by("pk"))

    @property
    def live(self) -> Json:
        """It has no cursor for everyone, as the table's posts don't belong on this page."""
        viewer = self.viewer
        cursors = viewer.cursors | {"graveyard": self.change}
        del cursors["everyone"]
        return {
            "cursors": cursors,
            "now": timezone.now().isoformat(),
            "user": viewer.user.code if viewer.user else None,
            "role": "player" if viewer.seat else "mod" if viewer.mod else "spectator",
            "period": "graveyard",
            "may_post": viewer.in_graveyard,
            "may_report": bool(viewer.loaded.mods) and not viewer.mod,  # offers @Mod
            "names": [one.name for one in self.dead] + [one.name for one in self.company.guests],
        }
