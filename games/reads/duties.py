"""What a game needs from a person now. The home page and the game's own page both ask here."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import pgettext_lazy

from games.models import Game, Phase, Seat


class Duty(models.TextChoices):
    START = "start", pgettext_lazy("what it is your turn to do", "Start the game")
    CONFIRM = "confirm", pgettext_lazy("what it is your turn to do", "Confirm")
    CHOOSE = "choose", pgettext_lazy("what it is your turn to do", "Choose")
    VOTE = "vote", pgettext_lazy("what it is your turn to do", "Vote")
    ANSWER = "answer", pgettext_lazy("what it is your turn to do", "Answer a question")
    RUN = "run", pgettext_lazy("what it is your turn to do", "Run the game")


@dataclass(frozen=True)
class Standing:
    """Where one person stands in one game. Each caller loads this in the way that suits it."""

    game: Game
    phase: Phase | None
    seat: Seat | None
    hosts_a_full_lobby: bool = False
    has_open_form: bool = False
    has_vote: bool = False
    has_questions: bool = False  # as a mod
    is_mod: bool = False

    @property
    def duty(self) -> Duty | None:
        if self.game.in_lobby:
            return Duty.START if self.hosts_a_full_lobby and not self.game.starts_at else None
        if not self.game.in_play or self.phase is None:
            return None
        if self.is_mod and self.game.kind.mod_ends_phases and self.phase.clock_waits:
            return Duty.RUN
        if self.seat is None:
            return Duty.ANSWER if self.has_questions else None
        if self.seat.is_out or not self.phase.is_open:
            return None
        if not self.seat.confirmed:
            return Duty.CONFIRM
        if self.phase.is_day:
            return Duty.VOTE if self.phase.has_vote and not self.has_vote else None
        return Duty.CHOOSE if self.has_open_form else None
