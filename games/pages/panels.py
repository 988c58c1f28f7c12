"""Everything that a game's panels show to one viewer. Each part is read when first needed."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from engine.contract import Choices, FormWords
from engine.fields import Json
from games.delivery.texts import as_json
from games.groups.reads.again import Onward
from games.links import sendable, works_only_here
from games.models import Event, Message, Post, Seat, Submission
from games.notices.reads import topics
from games.paces import HOUR
from games.pages.coach import Coach
from games.pages.moments import Moment, waiting_for
from games.pages.questions import questions_of
from games.reads.boards import Board, Place, board_now, public_choices
from games.reads.counts import ShownCount, count_now
from games.reads.devices import friends_due, sharers, why_no_friend
from games.reads.duties import Duty, Standing
from games.reads.loaded import LoadedGame
from games.reads.lobby import Lobby
from games.reads.permissions import anyone_may_start_from, post_kind, waits_for_the_mod
from games.reads.prods import prod_case
from games.reads.quotas import Quota, quota_of
from games.reads.screens import is_on_a_screen
from games.reads.succession import awaits_its_host
from games.reads.threads import headline_of, posts_of
from games.reads.visibility import Viewer, seat_view
from games.refusals import Refusal


class Panels:
    def __init__(self, request: HttpRequest, viewer: Viewer, in_private: bool = False) -> None:
        """`in_private` is for a turn on a shared phone, whose other pages hold no secrets."""
        self.request = request
        self.viewer = viewer
        self.loaded = viewer.loaded
        self.game = viewer.loaded.game
        self.phase = viewer.loaded.phase
        self.seat = viewer.seat
        self.sharers = sharers(self.loaded, viewer.user.pk if viewer.user else None)
        self.hides_secrets = bool(self.sharers) and self.game.in_play and not in_private

    @property
    def context(self) -> Json:
        shared = {"loaded": self.loaded, "game": self.game, "phase": self.phase, "seat": self.seat}
        return shared | {"panels": self, "viewer": self.viewer}

    @property
    def playing(self) -> bool:
        return self.game.in_play and self.seat is not None and not self.seat.is_out

    @property
    def duty(self) -> Duty | None:
        is_unlocked = self.submission is not None and not self.submission.locked
        return Standing(
            self.game,
            self.phase,
            self.seat,
            hosts_a_full_lobby=self.viewer.is_host and not self.empty_seats,
            has_open_form=is_unlocked or self.friend_due is not None,
            has_vote=bool(self.own_vote) and self.friend_due is None,
            is_mod=self.viewer.mod is not None,
        ).duty

    @cached_property
    def friend_due(self) -> Seat | None:
        """A friend on this phone for whom the table is waiting."""
        return next(iter(friends_due(self.loaded, self.sharers)), None)

    @property
    def hosting(self) -> bool:
        """A playing host has controls only where there is no mod."""
        return self.viewer.is_host and not self.loaded.mods and self.game.in_play

    @property
    def runs_lobby(self) -> bool:
        return self.viewer.is_host or self.viewer.mod is not None

    @property
    def marks(self) -> list[str]:
        """Which of a shared panel's `data-only` parts are for this viewer."""
        marks = [f"seat-{self.seat.number}"] if self.seat else []
        if not self.game.in_lobby:
            return marks
        marks += ["host"] if self.runs_lobby else []
        marks += [f"friend-{seat.number}" for seat in self.sharers if seat.is_name_only]
        for seat in self.loaded.seats.values():
            if seat.api_use and (self.viewer.mod or seat == self.seat):
                marks.append(f"api-{seat.number}")
        return marks + Lobby(self.viewer).marks

    @property
    def has_own_list_of_players(self) -> bool:
        """With an alias's owner, a host's buttons, or an API mark that the table isn't shown."""
        seats = self.loaded.seats.values()
        has_buttons = self.hosting and any(seat.prodded or seat.opened for seat in seats)
        return bool(self.viewer.mod or has_buttons or (self.seat and self.seat.api_use))

    @property
    def empty_seats(self) -> range:
        return range(self.game.size - len(self.loaded.seats))

    @cached_property
    def site(self) -> str:
        return reachable_site(self.request)

    @property
    def only_this_computer(self) -> bool:
        return works_only_here(self.site)

    @property
    def share_link(self) -> str:
        return self.site + self.loaded.once(_path_to_share)

    @property
    def account(self) -> str:
        """Which kind the viewer has, if any."""
        user = self.viewer.user
        return "" if user is None else "guest" if user.is_guest else "full"

    @cached_property
    def count(self) -> ShownCount | None:
        return self.loaded.once(count_now) if self.loaded.is_day else None

    @property
    def own_vote(self) -> str:
        candidate = self.loaded.count.votes.get(self.seat.number) if self.seat else None
        return "" if candidate is None else self.loaded.name_of(candidate)

    @cached_property
    def submission(self) -> Submission | None:
        if not self.playing or self.phase is None or self.phase.is_day:
            return None
        return self.phase.submissions.filter(seat=self.seat).first()

    @property
    def too_late_for_the_form(self) -> bool:
        is_unlocked = self.submission is not None and not self.submission.locked
        return is_unlocked and waits_for_the_mod(self.loaded)

    @property
    def form_words(self) -> FormWords | None:
        return self.loaded.variant.form_words(self.phase.kind) if self.phase else None

    @cached_property
    def questions(self) -> list[Json]:
        return questions_of(self.loaded, self.submission) if self.submission else []

    @cached_property
    def public_choices(self) -> dict[int, Choices] | None:
        return self.loaded.once(public_choices)

    @cached_property
    def board(self) -> Board | None:
        return self.loaded.once(board_now)

    @property
    def may_use_board(self) -> bool:
        if not self.playing or self.phase is None or not self.phase.is_open or self.game.paused_at:
            return False
        return self.phase.is_day or (self.submission is not None and not self.submission.locked)

    @cached_property
    def open_places(self) -> list[Place]:
        """A player may vote for themselves, but not point at themselves."""
        if self.board is None or not self.may_use_board:
            return []
        living = [place for place in self.board.places if not (place.seat and place.seat.is_out)]
        return [place for place in living if self.loaded.is_day or place.seat != self.seat]

    @property
    def open_values(self) -> str:
        return as_json([place.value for place in self.open_places])

    @property
    def reads_as_chat(self) -> bool:
        return bool(self.game.day_length < HOUR)

    @cached_property
    def card(self) -> Mapping[str, object] | None:
        if self.seat is None or self.phase is None or self.hides_secrets:
            return None
        view = seat_view(self.loaded, self.seat, self.viewer.notebook)
        count = self.loaded.count if self.loaded.is_day else None
        return self.loaded.variant.card(view, count, self.public_choices)

    @cached_property
    def moments(self) -> list[Moment]:
        return waiting_for(self.viewer)

    @property
    def welcome(self) -> Event | None:
        return next((event for event in self.viewer.notebook if event.kind == "welcome"), None)

    @property
    def fresh_news(self) -> list[Event]:
        """What the seat has been told since the last phase began."""
        since = self.phase.index - 1 if self.phase else 0
        return [e for e in self.viewer.notebook if e.phase and e.phase.index >= since]

    @cached_property
    def headline(self) -> Post | None:
        return headline_of(self.loaded)

    @property
    def is_on_a_screen(self) -> bool:
        return is_on_a_screen(self.game)

    @cached_property
    def coach(self) -> Coach:
        return Coach(self.viewer)

    @cached_property
    def pinned(self) -> Post | None:
        number = self.game.pinned_post
        return self.loaded.once(_post, number) if number else None

    @cached_property
    def composer(self) -> Json:
        user = self.viewer.user
        try:
            return {"kind": post_kind(self.loaded, user.pk if user else None)}
        except Refusal as refusal:
            return {"closed": str(refusal)}

    @cached_property
    def quota(self) -> Quota | None:
        return quota_of(self.loaded, self.seat, timezone.now()) if self.seat else None

    @cached_property
    def messages(self) -> list[Message]:
        seats = {held.seat_id for held in self.viewer.former_seats}
        seats |= {self.seat.pk} if self.seat else set()
        if self.hides_secrets or not seats or not seats & self.loaded.once(_seats_with_messages):
            return []
        return list(self.viewer.messages.exclude(kind=Message.Kind.CALL).select_related("post"))

    @property
    def anyone_may_start_from(self) -> datetime | None:
        return anyone_may_start_from(self.loaded)

    @property
    def may_add_friend(self) -> bool:
        if self.seat is None or not self.empty_seats:
            return False
        return why_no_friend(self.loaded, self.seat.user_id) is None

    @property
    def awaits_its_host(self) -> bool:
        return awaits_its_host(self.loaded)

    @cached_property
    def onward(self) -> Onward:
        return Onward(self.viewer)

    @property
    def leaving_cancels(self) -> bool:
        if self.awaits_its_host:
            return False
        people = sum(seat.user_id is not None for seat in self.loaded.seats.values())
        return people + len(self.loaded.mods) == 1 and not self.game.waiting.exists()

    @property
    def lost_seat(self) -> bool:
        user = self.viewer.user
        former = (player.user_id for player in self.loaded.former_players)
        return user is not None and self.seat is None and user.pk in former

    @cached_property
    def was_removed(self) -> bool:
        user = self.viewer.user
        return user is not None and self.game.removed.filter(pk=user.pk).exists()

    @cached_property
    def is_waiting(self) -> bool:
        return (
            self.viewer.user is not None
            and not self.game.is_over
            and self.game.waiting.filter(user=self.viewer.user).exists()
        )

    @property
    def prod(self) -> str:
        """What a prod asks of this seat now."""
        if not (self.playing and self.seat and self.seat.prodded):
            return ""
        if not self.game.prod_after and self.submission and self.submission.locked:
            return ""  # it is lifted when the night ends
        return topics.sentence(self.loaded, "prodded", {"case": prod_case(self.loaded, self.seat)})

    @property
    def resume_requests(self) -> int:
        return sum(seat.wants_resume for seat in self.loaded.living)


def _path_to_share(loaded: LoadedGame) -> str:
    game = loaded.game
    if game.is_public:
        return game.get_absolute_url()
    return sendable(reverse("join-link", args=[game.invite_key]))


def _post(loaded: LoadedGame, number: int) -> Post | None:
    return posts_of(loaded.game).filter(number=number).first()


def _seats_with_messages(loaded: LoadedGame) -> set[int]:
    return set(Message.objects.filter(seat__game=loaded.game).values_list("seat", flat=True))


def reachable_site(request: HttpRequest) -> str:
    """The address for links that other devices will follow, where one is known."""
    here = request.build_absolute_uri("/").rstrip("/")
    return (
        settings.SITE_URL
        if works_only_here(here) and not works_only_here(settings.SITE_URL)
        else here
    )
