"""Who may guess at the mafia, and how the guesses turned out."""

from dataclasses import dataclass, field

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext

from games.models import Guess, Phase, Seat, User
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal


def why_no_guess(loaded: LoadedGame, seat: Seat, user_id: int | None) -> Refusal | None:
    """`user_id` is whoever asks, who need not be the seat's player."""
    if not loaded.variant.has_sides:
        return Refusal(Code.NOT_ALLOWED, gettext("This game has no guesses."))
    if not seat.is_out:
        return Refusal(Code.NOT_ALLOWED, gettext("Only a player who is out may guess."))
    if any(mod.user_id == user_id for mod in loaded.moderators):
        return Refusal(Code.BARRED, gettext("Someone who has seen the mods' secrets can't guess."))
    return None


def guesses_of(user: User) -> QuerySet[Guess]:
    """Their own, in all of their games. Those of a friend on their phone are the friend's."""
    held = Q(seat__user=user, seat__tenure=F("tenure"))
    once_held = Q(seat__former_players__user=user, seat__former_players__tenure=F("tenure"))
    seats = [*user.seats.values_list("pk", flat=True)]
    seats += user.former_seats.values_list("seat", flat=True)
    return Guess.objects.filter(held | once_held, seat__in=seats).distinct().order_by("pk")


@dataclass(frozen=True)
class MarkedGuess:
    phase: Phase
    target: Seat
    is_right: bool | None  # None if the game was stopped, and so has no mafia


@dataclass
class Guesser:
    seat: Seat
    guesses: list[MarkedGuess] = field(default_factory=list)

    @property
    def points(self) -> int:
        return sum(bool(guess.is_right) for guess in self.guesses)


@dataclass(frozen=True)
class Scores:
    guessers: list[Guesser]  # the most points first

    @property
    def best(self) -> list[Guesser]:
        """Everyone who shares the lead. It takes a point."""
        return [one for one in self.guessers if 0 < one.points == self.guessers[0].points]


def guess_scores(loaded: LoadedGame) -> Scores:
    """Empty until the game is over."""
    game = loaded.game
    if not game.is_over:
        return Scores([])
    mafia = None if game.ending_facts is None else loaded.variant.mafia_at_end(game.ending_facts)
    guessers = {seat.pk: Guesser(seat) for seat in loaded.seats.values()}
    guesses = Guess.objects.filter(phase__game=game).select_related("phase")
    for guess in guesses.order_by("phase__index"):
        is_right = None if mafia is None else guess.target in mafia
        marked = MarkedGuess(guess.phase, loaded.seats[guess.target], is_right)
        guessers[guess.seat_id].guesses.append(marked)
    took_part = [one for one in guessers.values() if one.guesses]
    return Scores(sorted(took_part, key=lambda one: -one.points))
