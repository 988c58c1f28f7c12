"""Who may be in a game's graveyard, and what is in it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from django.db.models import Max, QuerySet
from django.utils.translation import gettext

from games.models import Game, GravePost, GraveReader, Seat
from games.reads.devices import on_device_of
from games.reads.loaded import LoadedGame


class Admission(StrEnum):
    SHUT = auto()
    # They are out, but what they read could still reach the table.
    FRIEND_LIVES = auto()
    LAST_WORD_LEFT = auto()
    INSIDE = auto()
    OPEN_TO_ALL = auto()  # the game is over

    @property
    def may_read(self) -> bool:
        return self in (Admission.INSIDE, Admission.OPEN_TO_ALL)


def admission(loaded: LoadedGame, user_id: int | None) -> Admission:
    game = loaded.game
    if not game.has_graveyard or loaded.phase is None:
        return Admission.SHUT
    if game.is_over:
        return Admission.OPEN_TO_ALL
    if seat := loaded.seat_held_by(user_id):
        return _admission_of_player(loaded, seat)
    if loaded.mod_role(user_id) or is_guest(game, user_id):
        return Admission.INSIDE
    return Admission.SHUT


def _admission_of_player(loaded: LoadedGame, seat: Seat) -> Admission:
    if not seat.is_out:
        return Admission.SHUT
    if any(not friend.is_out for friend in on_device_of(loaded, seat.user_id)):
        return Admission.FRIEND_LIVES
    return Admission.LAST_WORD_LEFT if seat.may_bah else Admission.INSIDE


def is_guest(game: Game, user_id: int | None) -> bool:
    if not game.has_graveyard or user_id is None:
        return False
    return game.grave_readers.filter(user_id=user_id, is_guest=True).exists()


def has_read(game: Game, user_id: int | None) -> bool:
    if not game.has_graveyard or user_id is None:
        return False
    return game.grave_readers.filter(user_id=user_id).exists()


@dataclass
class Company:
    """Everyone who is inside, apart from the mods."""

    seats: list[Seat]
    guests: list[GraveReader]

    @property
    def people(self) -> list[tuple[str, int]]:
        """The name and the user of each. A replacement may have taken a guest's name."""
        players = [(seat.name, seat.user_id) for seat in self.seats if seat.user_id]
        return players + [(guest.name, guest.user_id) for guest in self.guests]


def company(loaded: LoadedGame) -> Company:
    seats = [
        seat
        for seat in loaded.seats.values()
        if seat.user_id and _admission_of_player(loaded, seat) == Admission.INSIDE
    ]
    guests = loaded.game.grave_readers.filter(is_guest=True)
    return Company(seats, [guest for guest in guests if not loaded.mod_role(guest.user_id)])


def posts_of(game: Game) -> QuerySet[GravePost]:
    return game.grave_posts.select_related("phase", "reader")


def last_post(game: Game) -> int:
    return int(game.grave_posts.aggregate(last=Max("number", default=0))["last"])


def last_change(game_id: int) -> int:
    posts = GravePost.objects.filter(game_id=game_id)
    return int(posts.aggregate(last=Max("change", default=0))["last"])


def read_up_to(game: Game, user_id: int | None) -> int:
    reader = game.grave_readers.filter(user_id=user_id).first() if user_id else None
    return reader.read_up_to if reader else 0


def writer_name(loaded: LoadedGame, post: GravePost) -> str:
    """Never an account's name, which would tell who is behind an alias."""
    if seat := loaded.seat_by_id(post.seat_id):
        return loaded.holder(seat, post.tenure).name
    if post.kind == GravePost.Kind.MOD:
        return gettext("Mod")
    return post.reader.name if post.reader else gettext("A deleted account")
