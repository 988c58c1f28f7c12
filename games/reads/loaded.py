"""A game as it stands, loaded once for a page or for an action. All of it is read lazily."""

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import cached_property
from typing import TypeVar

from django.utils.translation import gettext

from engine.contract import Choices
from engine.voting import NO_LYNCH, Count
from games.models import FormerPlayer, Game, Moderator, Phase, Seat, Vote
from games.models.rows import row_of, rows_of
from games.names import name_key

T = TypeVar("T")


class LoadedGame:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.variant = game.variant
        self.held_points: dict[int, Choices] | None = None  # in place of those now stored
        self._past_names: dict[int, str] = {}

    def once(self, read: Callable[..., T], *values: Hashable) -> T:
        """`read(loaded, *values)`. The pages of a rush (reads/rush.py) share its answer."""
        return read(self, *values)

    def of_user(
        self, user_id: int, read: Callable[..., Mapping[int, T]], *values: Hashable
    ) -> T | None:
        """`read(loaded, user_ids, *values)` answers by user. A rush reads for all its players."""
        return read(self, [user_id], *values).get(user_id)

    @cached_property
    def seats(self) -> dict[int, Seat]:
        seats = rows_of(Seat, "game_id = %s ORDER BY number", self.game.pk)
        for seat in seats:
            seat.game = self.game
        return {seat.number: seat for seat in seats}

    @cached_property
    def phase(self) -> Phase | None:
        phase = row_of(Phase, 'game_id = %s ORDER BY "index" DESC LIMIT 1', self.game.pk)
        if phase:
            phase.game = self.game
        return phase

    @cached_property
    def former_players(self) -> list[FormerPlayer]:
        if not any(seat.tenure or seat.is_vacant for seat in self.seats.values()):
            return []
        return list(FormerPlayer.objects.filter(seat__game=self.game).order_by("tenure"))

    @cached_property
    def replacements(self) -> list[tuple[int, int, int]]:
        """The post, the seat and the new tenure of each, the latest first."""
        if not any(seat.tenure for seat in self.seats.values()):
            return []
        posts = self.game.posts.filter(topic="replacement").reverse().values_list("number", "data")
        return [(number, data["seat"], data["tenure"]) for number, data in posts]

    @cached_property
    def moderators(self) -> list[Moderator]:
        """Former mods included."""
        return list(self.game.moderators.select_related("user"))

    @cached_property
    def last_vote(self) -> Vote | None:
        if self.phase is None or not self.phase.is_day:
            return None
        return row_of(Vote, "phase_id = %s ORDER BY post_id DESC LIMIT 1", self.phase.pk)

    @property
    def mods(self) -> list[Moderator]:
        return [mod for mod in self.moderators if mod.role != Moderator.Role.FORMER]

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if not seat.is_out]

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat in self.seats.values() if seat.opened]

    @property
    def is_day(self) -> bool:
        return self.game.in_play and self.phase is not None and self.phase.is_day

    @property
    def in_lesson(self) -> bool:
        is_welcome = self.game.in_play and self.phase is not None and self.phase.is_welcome
        return is_welcome and self.game.kind.opens_with_a_lesson

    @property
    def count(self) -> Count:
        return self.count_after(self.last_vote, self.living)

    def count_after(self, vote: Vote | None, living: list[Seat]) -> Count:
        """The only place where votes meet thresholds, for the screen and for the hammer."""
        numbers = [seat.number for seat in living]
        thresholds = self.variant.thresholds(len(numbers), self.game.house_rules)
        return Count.of(vote.wagons if vote else (), numbers, thresholds)

    def seat_by_id(self, seat_id: int | None) -> Seat | None:
        return next((seat for seat in self.seats.values() if seat.pk == seat_id), None)

    def seat_held_by(self, user_id: int | None) -> Seat | None:
        return next((s for s in self.seats.values() if user_id and s.user_id == user_id), None)

    def mod_role(self, user_id: int | None) -> Moderator | None:
        if user_id is None or self.seat_held_by(user_id):
            return None  # no player is a mod, which saves each post a query
        return next((mod for mod in self.mods if mod.user_id == user_id), None)

    def holder(self, seat: Seat, tenure: int) -> Seat | FormerPlayer:
        held = (p for p in self.former_players if (p.seat_id, p.tenure) == (seat.pk, tenure))
        return next(held, seat)

    def earlier_holders(self, seat: Seat) -> list[FormerPlayer]:
        """The first comes first. One who was forced out is the holder until someone takes over."""
        return [p for p in self.former_players if p.seat_id == seat.pk and p.tenure < seat.tenure]

    def as_of(self, post: int) -> "LoadedGame":
        """For showing an old post: each seat has the name that it had then."""
        past_names = {
            seat: self.holder(self.seats[seat], tenure - 1).name
            for number, seat, tenure in self.replacements
            if number > post
        }
        if past_names == self._past_names:
            return self
        loaded = copy(self)
        loaded._past_names = past_names
        return loaded

    def name_of(self, candidate: int) -> str:
        if candidate == NO_LYNCH:
            return gettext("Nobody out")
        return self._past_names.get(candidate) or self.seats[candidate].name

    @property
    def names(self) -> list[str]:
        return [self.name_of(number) for number in self.seats]

    @property
    def seats_by_name(self) -> dict[str, Seat]:
        """Every name that has meant a seat, those of replaced players and those who are out too."""
        by_id = {seat.pk: seat for seat in self.seats.values()}
        in_use = {seat.name_key: seat for seat in self.seats.values()}
        former = {
            player.name: in_use.get(name_key(player.name), by_id[player.seat_id])
            for player in self.former_players
        }
        return former | {seat.name: seat for seat in self.seats.values()}
