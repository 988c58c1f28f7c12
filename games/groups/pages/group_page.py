"""What a group's page shows one reader. Of a game that hasn't ended, it names no player."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import QuerySet

from games.faces import Face, nth_face
from games.groups.reads import games
from games.groups.reads.scores import standings
from games.models import Game, Group, Member, Score, Seat, User
from games.reads.settings import Settings

GAMES_ON_A_PAGE = 10


@dataclass(frozen=True)
class Row:
    member: Member
    face: Face
    score: Score


@dataclass(frozen=True)
class PastGame:
    game: Game
    winners: list[str]


@dataclass
class GroupPage:
    group: Group
    reader: User | None
    number: int = 1  # of the page of past games

    @cached_property
    def members(self) -> list[Member]:
        return list(self.group.members.select_related("user"))

    @cached_property
    def own(self) -> Member | None:
        return next((member for member in self.members if member.user == self.reader), None)

    @cached_property
    def time(self) -> datetime | None:
        return games.planned_time(self.group)

    @property
    def answers(self) -> dict[str, list[Member]]:
        return {
            answer: [member for member in self.members if member.coming == answer]
            for answer in Member.Coming.values
        }

    @cached_property
    def open_game(self) -> Game | None:
        return games.open_game(self.group)

    @cached_property
    def may_see_open_game(self) -> bool:
        return self.open_game is not None and self._seen.filter(pk=self.open_game.pk).exists()

    @cached_property
    def seats(self) -> list[int | None]:
        """The users in the open game."""
        return list(Seat.objects.filter(game=self.open_game).values_list("user", flat=True))

    @property
    def is_seated(self) -> bool:
        return self.reader is not None and self.reader.pk in self.seats

    @cached_property
    def usual(self) -> Settings | None:
        return games.usual_settings(self.group)

    @cached_property
    def rows(self) -> list[Row]:
        """Those who have played most come first, as an order by wins would be a rating."""
        scores = standings(self.group, self.reader.pk if self.reader else None)
        rows = [
            Row(member, member.user.face or nth_face(member.pk), scores[member.user_id])
            for member in self.members
        ]
        return sorted(rows, key=lambda row: -row.score.games)

    @property
    def has_other_wins(self) -> bool:
        return any(row.score.other_wins for row in self.rows)

    @cached_property
    def past_games(self) -> list[PastGame]:
        shown = self._past[:GAMES_ON_A_PAGE]
        winners = list(Seat.objects.filter(game__in=shown, won=True))
        return [
            PastGame(game, [seat.own_name for seat in winners if seat.game_id == game.pk])
            for game in shown
        ]

    @property
    def has_older_games(self) -> bool:
        return len(self._past) > GAMES_ON_A_PAGE

    @cached_property
    def _past(self) -> list[Game]:
        """One more than is shown, in place of a count of them all."""
        played = (Game.Status.ENDED, Game.Status.ABANDONED)
        past = self._seen.filter(ended_at__isnull=False, status__in=played).order_by("-ended_at")
        start = (self.number - 1) * GAMES_ON_A_PAGE
        return list(past[start : start + GAMES_ON_A_PAGE + 1])

    @property
    def _seen(self) -> QuerySet[Game]:
        reader_id = self.reader.pk if self.reader else None
        return games.games_seen_by(self.group, reader_id, is_member=self.own is not None)
