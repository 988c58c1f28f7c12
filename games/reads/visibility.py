"""Who may see what. Pages, sockets, catching up, bots and exports all ask here."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import SessionBase
from django.db import connection
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import Http404

from engine.contract import News, SeatView
from games.graveyard import reads as graveyard
from games.groups.reads.games import opens_to_member
from games.models import Event, FormerPlayer, Game, Message, Moderator, Phase, ReadMark, Seat, User
from games.models.rows import row_of, rows_of
from games.reads.loaded import LoadedGame

INVITED = "invited"
_MAX_INVITATIONS = 100
_CURSORS = """
    SELECT game.last_event, game.last_mod_event, seat.last_event FROM games_game game
    LEFT JOIN games_seat seat ON seat.game_id = game.id AND (seat.user_id = %s OR seat.id = %s)
    WHERE game.id = %s
"""
_SEATED_IN = """
    SELECT game.id FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    WHERE game.code = %s AND seat.user_id = %s
"""


@dataclass
class Viewer:
    """Someone looking at a table."""

    loaded: LoadedGame
    user: User | None
    # A seat whose player has no account. See `name_only_viewer`.
    proxy_seat: Seat | None = None

    @cached_property
    def seat(self) -> Seat | None:
        if self.proxy_seat:
            return self.proxy_seat
        return self.loaded.seat_held_by(self.user.pk) if self.user else None

    @cached_property
    def mod(self) -> Moderator | None:
        return self.loaded.mod_role(self.user.pk) if self.user else None

    @property
    def is_host(self) -> bool:
        return self.user is not None and self.loaded.game.host_id == self.user.pk

    @property
    def has_seen_secrets(self) -> bool:
        past: list[Any] = [*self.loaded.former_players, *self.loaded.moderators]
        return self.user is not None and (
            self.seat is not None or any(row.user_id == self.user.pk for row in past)
        )

    @cached_property
    def admission(self) -> graveyard.Admission:
        """To the graveyard."""
        return graveyard.admission(self.loaded, self.user.pk if self.user else None)

    @property
    def in_graveyard(self) -> bool:
        return self.admission == graveyard.Admission.INSIDE

    @property
    def may_wait_for_a_seat(self) -> bool:
        user_id = self.user.pk if self.user else None
        return not (self.has_seen_secrets or graveyard.has_read(self.loaded.game, user_id))

    @property
    def unread_in_graveyard(self) -> int:
        if self.user is None or not self.in_graveyard:
            return 0
        game = self.loaded.game
        unread = game.grave_posts.filter(number__gt=graveyard.read_up_to(game, self.user.pk))
        return unread.exclude(reader__user=self.user).count()

    @property
    def cursors(self) -> dict[str, int]:
        """The last event of each audience that this viewer belongs to."""
        cursors = {"everyone": self.loaded.game.last_event}
        if self.seat:
            cursors["seat"] = self.seat.last_event
        if self.mod:
            cursors["mods"] = self.loaded.game.last_mod_event
        if self.in_graveyard:
            cursors["graveyard"] = graveyard.last_change(self.loaded.game.pk)
        return cursors

    def events(self, audience: str) -> QuerySet[Event]:
        if audience not in self.cursors:
            return Event.objects.none()
        if audience == Event.Audience.SEAT:
            return Event.objects.filter(seat=self.seat)
        return Event.objects.filter(game=self.loaded.game, audience=audience)

    @cached_property
    def read_mark(self) -> ReadMark | None:
        return self.loaded.of_user(self.user.pk, _read_marks) if self.user else None

    @cached_property
    def notebook(self) -> list[Event]:
        if self.seat is None:
            return []
        events = rows_of(Event, "seat_id = %s AND is_news ORDER BY number", self.seat.pk)
        phases = self.loaded.once(_phases) if events else {}
        for event in events:
            event.phase = phases.get(event.phase_id)
        return events

    @property
    def messages(self) -> QuerySet[Message]:
        """A seat's messages go with it, but the personal ones stay with their person."""
        readable = Q(pk__in=[])
        if self.seat:
            readable |= Q(seat=self.seat) & (Q(is_personal=False) | Q(tenure=self.seat.tenure))
        for held in self.former_seats:
            readable |= Q(seat=held.seat_id, tenure=held.tenure, is_personal=True)
        return Message.objects.filter(readable)

    @property
    def former_seats(self) -> list[FormerPlayer]:
        if self.user is None:
            return []
        return [player for player in self.loaded.former_players if player.user_id == self.user.pk]


@dataclass(frozen=True)
class Listener:
    """What an open socket keeps of its viewer."""

    game_id: int
    user_id: int | None
    is_mod: bool
    linked_seat_id: int | None = None
    in_graveyard: bool = False

    def cursors(self) -> dict[str, int]:
        """The same as `Viewer.cursors` in one query, as every open page asks for it."""
        with connection.cursor() as cursor:
            cursor.execute(_CURSORS, [self.user_id, self.linked_seat_id, self.game_id])
            everyone, mods, seat = cursor.fetchone() or (0, 0, None)
        found = {"everyone": everyone, "seat": seat, "mods": mods if self.is_mod else None}
        if self.in_graveyard:
            found["graveyard"] = graveyard.last_change(self.game_id)
        return {audience: number for audience, number in found.items() if number is not None}


def _phases(loaded: LoadedGame) -> dict[int | None, Phase]:
    return {phase.pk: phase for phase in rows_of(Phase, "game_id = %s", loaded.game.pk)}


def _read_marks(loaded: LoadedGame, users: Collection[int]) -> dict[int, ReadMark]:
    marks = ReadMark.objects.filter(game=loaded.game, user__in=users)
    return {mark.user_id: mark for mark in marks}


def viewer_of(
    code: str,
    user: User | AnonymousUser,
    session: SessionBase,
    load: Callable[[Game], LoadedGame] = LoadedGame,
) -> Viewer:
    """A game that is missing and one that is forbidden look the same."""
    game = row_of(Game, "code = %s", code)
    if game is not None:
        viewer = Viewer(load(game), user if isinstance(user, User) else None)
        if game.is_public or viewer.is_host or viewer.has_seen_secrets:
            return viewer
        if is_invited(session, game) or graveyard.is_guest(game, user.pk):
            return viewer
        if viewer.user and game.waiting.filter(user=viewer.user).exists():
            return viewer
        if opens_to_member(game, user.pk):
            return viewer
    raise Http404


def game_seated_in(code: str, user: User) -> int | None:
    """The game's id. Its players may always see it, which can be told without loading it."""
    with connection.cursor() as cursor:
        cursor.execute(_SEATED_IN, [code, user.pk])
        (game_id,) = cursor.fetchone() or (None,)
    return game_id


def name_only_viewer(loaded: LoadedGame, seat: Seat) -> Viewer:
    """The player of a seat with no account. The caller has checked their link or their device.

    It has no user, so the rights of whoever is signed in on that device never mix with the seat's.
    """
    assert seat.is_name_only
    return Viewer(loaded, None, loaded.seats[seat.number])


def is_invited(session: SessionBase, game: Game) -> bool:
    return game.invite_key in session.get(INVITED, ())


def remember_invitation(session: SessionBase, game: Game) -> None:
    """It holds until the game's link is replaced."""
    session[INVITED] = [*session.get(INVITED, [])[-_MAX_INVITATIONS:], game.invite_key]


def seat_view(loaded: LoadedGame, seat: Seat, notebook: Iterable[Event] | None = None) -> SeatView:
    """What a seat knows, in the engine's terms. A bot gets this and nothing else."""
    events = _notebook(seat) if notebook is None else notebook
    return SeatView(
        seat.number,
        living=[other.number for other in loaded.living],
        news=[News(seat.number, event.kind, event.worded_news(loaded.variant)) for event in events],
        people=[other.number for other in loaded.living if not other.is_bot],
        flipped={n: other.flipped_role for n, other in loaded.seats.items() if other.flipped_role},
        house_rules=loaded.game.house_rules,
    )


def _notebook(seat: Seat) -> QuerySet[Event]:
    return Event.objects.filter(seat=seat, is_news=True)


def notebooks_of(user: User) -> QuerySet[Event]:
    """`Viewer.notebook`, in all of their games at once."""
    return Event.objects.filter(seat__user=user, is_news=True)


def messages_of(user: User) -> QuerySet[Message]:
    """`Viewer.messages` in all of their games at once, and whatever else they wrote themselves."""
    seats = [*user.seats.values_list("pk", flat=True)]
    seats += user.former_seats.values_list("seat", flat=True)
    held = Q(seat__user=user) & (Q(is_personal=False) | Q(tenure=F("seat__tenure")))
    was_theirs = Exists(user.former_seats.filter(seat=OuterRef("seat"), tenure=OuterRef("tenure")))
    kept = Q(was_theirs) & (Q(is_personal=True) | ~Q(kind=Message.Kind.FROM_MODS))
    return Message.objects.filter(held | kept, seat__in=seats)


def may_name_the_awaited(phase: Phase) -> bool:
    """Who is slow over a private night could give a role away. Every god appoints the same jobs."""
    return phase.kind != Phase.Kind.NIGHT or phase.choices_public
