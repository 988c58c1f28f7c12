"""When bots act. They take a moment, as people do."""

from datetime import datetime, timedelta
from random import SystemRandom

from games.actions.change import Change

rng = SystemRandom()
_LONGEST_STEP = timedelta(seconds=15)
_STEP_WITH_NOBODY_TO_WAIT_FOR = timedelta(seconds=1)


def wake_bots(change: Change, thinking: int = 1) -> None:
    game = change.game
    step = min(game.day_length / 40, game.night_length / 10, _LONGEST_STEP)
    if all(seat.is_bot for seat in change.living):
        step = min(step, _STEP_WITH_NOBODY_TO_WAIT_FOR)
    for seat in change.living:
        if seat.is_bot:
            soon = change.clock + step * thinking * rng.uniform(0.5, 2)
            # One that is already about to act keeps its turn, or a busy table would starve it.
            if seat.bot_due_at is None or seat.bot_due_at > change.clock + 4 * step:
                seat.bot_due_at = soon


def patience_ends(change: Change) -> datetime:
    """Until then, no bot hammers while a person has yet to vote."""
    assert change.phase is not None
    last_stretch: timedelta = change.game.day_length * 0.4
    return change.phase.deadline - last_stretch
