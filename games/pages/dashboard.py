"""Everything that the dashboard shows. It never loads the seed."""

from functools import cached_property
from itertools import groupby
from operator import attrgetter
from urllib.parse import urlencode

from engine.fields import Json
from games.actions.mod.staleness import dashboard_version
from games.actions.mod.team import lead_is_quiet, needs_its_only_mod
from games.desk.reads.seat_links import link_paths
from games.models import AuditEntry, Invitation, Message, Moderator, Post, Seat, Waiting
from games.reads.threads import posts_of
from games.reads.visibility import Viewer

_LOG_ENTRIES = 100
_RECENT_POSTS = 5


class Dashboard:
    def __init__(
        self, viewer: Viewer, seat_number: int | None = None, post_number: int | None = None
    ) -> None:
        """The numbers are those of the player's row and the post's that are open."""
        assert viewer.mod is not None
        self.viewer = viewer
        self.loaded = viewer.loaded
        self.game = viewer.loaded.game
        self.is_lead = viewer.mod.role == Moderator.Role.LEAD
        self.is_backup = viewer.mod.role == Moderator.Role.BACKUP
        self.seat = None if seat_number is None else self.loaded.seats.get(seat_number)
        self.post_number = post_number if post_number in range(1, self.game.last_post + 1) else None
        # Read before anything that it vouches for.
        self.seen = dashboard_version(self.loaded)

    @property
    def query(self) -> str:
        """What keeps the same rows open when the page catches up."""
        opened = {"player": self.seat.number if self.seat else None, "post": self.post_number}
        return "?" + urlencode({key: value for key, value in opened.items() if value is not None})

    @cached_property
    def posts(self) -> list[Post]:
        """The latest that people wrote, newest first, with the pinned one and the open one."""
        newest_first = posts_of(self.game).order_by("-number")
        posts = list(newest_first.exclude(kind=Post.Kind.ANNOUNCEMENT)[:_RECENT_POSTS])
        wanted = {number for number in (self.game.pinned_post, self.post_number) if number}
        posts += newest_first.filter(number__in=wanted - {post.number for post in posts})
        return sorted(posts, key=lambda post: -post.number)

    @cached_property
    def messages(self) -> list[Message]:
        return list(Message.objects.filter(seat__game=self.game).select_related("seat", "post"))

    @property
    def questions(self) -> list[Message]:
        return [message for message in self.messages if message.is_open]

    @property
    def conversations(self) -> list[list[Message]]:
        """One for each person who has held a seat."""
        holder = attrgetter("seat.number", "tenure")
        return [list(talk) for _, talk in groupby(sorted(self.messages, key=holder), holder)]

    @property
    def overdue(self) -> list[Seat]:
        return [seat for seat in self.loaded.living if seat.prodded and not seat.opened]

    @property
    def modkills(self) -> list[Seat]:
        return [seat for seat in self.loaded.living if seat.modkill_ordered]

    @cached_property
    def invitations(self) -> list[Invitation]:
        return list(self.game.invitations.all())

    @cached_property
    def seat_links(self) -> list[tuple[Seat, str]]:
        paths = link_paths(self.loaded.seats.values()) if self.game.kind.has_desk else {}
        return [(self.loaded.seats[number], paths[number]) for number in sorted(paths)]

    @cached_property
    def waiting(self) -> list[Waiting]:
        return [] if self.game.is_over else list(self.game.waiting.all())

    @property
    def may_move_deadline(self) -> bool:
        return bool(self.game.paused_at) or not self.game.house_rules.get("firm_deadlines")

    @property
    def may_step_down(self) -> bool:
        return not needs_its_only_mod(self.loaded)

    @property
    def may_take_over(self) -> bool:
        return self.is_backup and lead_is_quiet(self.loaded)

    @cached_property
    def overview(self) -> Json | None:
        event = self.viewer.events("mods").filter(kind="overview").last()
        return event.worded_news(self.loaded.variant) if event else None

    @cached_property
    def forms(self) -> list[Json]:
        phase = self.loaded.phase
        if phase is None or not self.game.in_play:
            return []
        return [
            {
                "seat": submission.seat,
                "locked": submission.locked,
                "made": [(c["label"], submission.choices.get(c["key"])) for c in submission.form],
            }
            for submission in phase.submissions.select_related("seat").order_by("seat__number")
        ]

    @cached_property
    def log(self) -> list[AuditEntry]:
        return list(self.game.audit.select_related("user", "seat").reverse()[:_LOG_ENTRIES])
