"""When bots act. They take a moment, as people do."""

from datetime import datetime, timedelta
from random import SystemRandom

from games.actions.update import GameUpdate
from games.models import Seat
from games.reads.loaded import LoadedGame

rng = SystemRandom()
_LONGEST_STEP = timedelta(seconds=15)
_STEP_WITH_NOBODY_TO_WAIT_FOR = timedelta(seconds=1)


def wake_bots(update: GameUpdate, thinking: int = 1) -> None:
    step = _step(update)
    accused = update.last_vote.candidate if update.last_vote else None
    for seat in update.living:
        if seat.is_bot:
            # One that has just been voted for gets its word in before the others pile on.
            _wake(update, seat, step, thinking / 4 if seat.number == accused else thinking)


def wake_bot(update: GameUpdate, seat: Seat) -> None:
    _wake(update, seat, _step(update), thinking=1)


def first_turns_end(loaded: LoadedGame) -> datetime:
    """By then, each bot has had a turn in this phase."""
    assert loaded.phase is not None
    return loaded.phase.started_at + 4 * _step(loaded)


def _step(loaded: LoadedGame) -> timedelta:
    game = loaded.game
    step: timedelta = min(game.day_length / 40, game.night_length / 10, _LONGEST_STEP)
    if all(seat.is_bot for seat in loaded.living):
        return min(step, _STEP_WITH_NOBODY_TO_WAIT_FOR)
    return step


def _wake(update: GameUpdate, seat: Seat, step: timedelta, thinking: float) -> None:
    soon = update.clock + step * thinking * rng.uniform(0.5, 2)
    # One that is already about to act keeps its turn, or a busy table would starve it.
    if seat.bot_due_at is None or seat.bot_due_at > update.clock + 4 * step:
        seat.bot_due_at = soon


def patience_ends(loaded: LoadedGame) -> datetime:
    """Until then, no bot hammers while a person has yet to vote."""
    assert loaded.phase is not None
    last_stretch: timedelta = loaded.game.day_length * 0.4
    return loaded.phase.deadline - last_stretch
