"""Lists of games, for the home page and for profiles."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Q, QuerySet

from games.models import Game, Message, Phase, Seat, Submission, User, Vote
from games.models.games import of_a_kind
from games.reads.duties import Duty, Standing

_SHOWN = 30


@dataclass
class Listed:
    game: Game
    phase: Phase | None
    duty: Duty | None
    is_mod: bool

    @property
    def deadline(self) -> datetime | None:
        return self.phase.due_at if self.phase and not self.game.paused_at else None


def games_of(user: User) -> list[Listed]:
    """Those waiting for this person first, then the rest in play, then the last few finished."""
    seats = {seat.game_id: seat for seat in user.seats.all()}
    modded = set(user.moderating.exclude(role="former").values_list("game_id", flat=True))
    visited = user.graveyards.filter(is_guest=True).values_list("game_id", flat=True)
    theirs = Q(pk__in={*seats, *modded, *visited})
    theirs |= Q(host=user) & of_a_kind(lambda kind: kind.is_passed_round)
    theirs |= Q(pk__in=user.waiting.values("game"))
    mine = _with_seat_counts(Game.objects.filter(theirs)).order_by("-created_at")
    games = [*mine.filter(ended_at=None), *mine.exclude(ended_at=None)[:8]]
    phases = {p.game_id: p for p in Phase.objects.filter(game__in=games).exclude(stage="closed")}
    forms = Submission.objects.filter(seat__user=user, phase__stage="open", locked=False)
    unlocked = set(forms.values_list("seat_id", flat=True))
    votes = Vote.objects.filter(voter__user=user, phase__stage="open").order_by("post_id")
    candidates = dict(votes.values_list("voter_id", "candidate"))
    asked = Message.objects.filter(seat__game__in=modded, is_open=True)
    with_questions = set(asked.values_list("seat__game_id", flat=True))

    listed = []
    for game in games:
        seat = seats.get(game.pk)
        standing = Standing(
            game,
            phases.get(game.pk),
            seat,
            hosts_a_full_lobby=game.host_id == user.pk and getattr(game, "taken", 0) == game.size,
            has_open_form=seat is not None and seat.pk in unlocked,
            has_vote=seat is not None and candidates.get(seat.pk) is not None,
            has_questions=game.pk in with_questions,
            is_mod=game.pk in modded,
        )
        can_wait = seat is not None and game.paused_at is not None
        duty = None if can_wait else standing.duty
        listed.append(Listed(game, standing.phase, duty, game.pk in modded))
    return sorted(listed, key=lambda entry: (not entry.duty, entry.game.is_over))


def open_games() -> list[Game]:
    lobbies = _with_seat_counts(Game.objects.filter(status=Game.Status.LOBBY, is_public=True))
    return list(lobbies.filter(Q(taken__lt=F("size"))).order_by("-created_at")[:_SHOWN])


def games_to_watch() -> list[Game]:
    playing = Game.objects.filter(status=Game.Status.PLAYING, is_public=True)
    wanted = Count("seats", filter=~Q(seats__opened=""))
    return list(playing.annotate(wanted=wanted).order_by("-wanted", "-created_at")[:10])


def finished_seats(user: User, with_private: bool) -> QuerySet[Seat]:
    seats = user.seats.filter(game__status=Game.Status.ENDED).select_related("game")
    return (seats if with_private else seats.filter(game__is_public=True)).order_by(
        "-game__ended_at"
    )


def _with_seat_counts(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.annotate(taken=Count("seats"))
