"""A game's timers. They live in its rows, and `Game.wake_at` is the earliest of them."""

from datetime import datetime, timedelta

from engine.fields import Json
from games.actions import deadlines
from games.models import Game, Phase, Seat
from games.reads.loaded import LoadedGame


def next_wake(loaded: LoadedGame, now: datetime) -> datetime | None:
    game = loaded.game
    phase = loaded.phase
    if game.in_lobby:
        return game.starts_at
    if not game.in_play or phase is None:
        return None
    if modkills_due(loaded) or welcome_is_over(loaded):
        return now
    if game.paused_at:
        return game.pause_ends
    times = [phase.due_at, phase.remind_at]
    for seat in loaded.seats.values():
        times += [seat.bot_due_at, seat.open_until]
        if game.daytime_stopped_at is None:
            times.append(seat.overdue_at)
    return min(filter(None, times), default=None)


def modkills_due(loaded: LoadedGame) -> list[Seat]:
    """One ordered in twilight waits until after the death scene."""
    if not loaded.game.in_play or loaded.phase is None or not loaded.phase.is_open:
        return []
    return [seat for seat in loaded.living if seat.modkill_ordered]


def welcome_is_over(loaded: LoadedGame) -> bool:
    if not loaded.game.in_play or loaded.phase is None or not loaded.phase.is_welcome:
        return False
    return not loaded.in_lesson and all(seat.confirmed for seat in loaded.living)


def keep_daytime(loaded: LoadedGame, now: datetime) -> None:
    """Silence counts only by day: stop its clock at dusk or in a pause, and restart it after."""
    game = loaded.game
    phase = loaded.phase
    running = loaded.is_day and phase is not None and phase.is_open and not game.paused_at
    if running and game.daytime_stopped_at:
        for seat in loaded.seats.values():
            _postpone(seat, now - game.daytime_stopped_at, "overdue_at")
        game.daytime_stopped_at = None
    elif not running and game.in_play:
        game.daytime_stopped_at = game.daytime_stopped_at or now


def end_the_wait(loaded: LoadedGame, now: datetime) -> bool:
    """Start a practice phase's clock if its newcomer has now voted, locked in or left."""
    phase = loaded.phase
    if phase is None or not phase.clock_waits:
        return False
    awaited = {seat.number for seat in loaded.living if not seat.is_bot}
    if phase.is_day:
        awaited -= set(loaded.count.votes)
    else:
        awaited -= set(phase.submissions.filter(locked=True).values_list("seat__number", flat=True))
    if awaited:
        return False
    phase.deadline = now + (loaded.game.day_length if phase.is_day else loaded.game.night_length)
    phase.due_at = phase.deadline
    return True


def give_time_back(loaded: LoadedGame, lost: timedelta, now: datetime) -> Json:
    """Returns, for the announcement, how far a fixed hour made the deadline move instead."""
    phase = loaded.phase
    by = lost
    if phase is not None:
        if phase.is_open and phase.due_at:
            by = deadlines.after_a_stop(loaded.game, phase.deadline, lost, now) - phase.deadline
        _postpone(phase, by, "deadline", "due_at", "remind_at")
        # Only a clock that was put back makes it negative. No phase starts in the future.
        _postpone(phase, min(lost, timedelta(0)), "started_at")
    for seat in loaded.seats.values():
        _postpone(seat, lost, "bot_due_at", "open_until")
        if loaded.game.daytime_stopped_at is None:
            _postpone(seat, lost, "overdue_at")
    return {} if by == lost else {"keeps_hour": True, "moved": by.total_seconds()}


def put_off_the_start(game: Game, lost: timedelta, now: datetime) -> bool:
    """A start time is an appointment, so it moves only if it was missed. Returns whether it was."""
    if game.starts_at is None or (lost >= timedelta(0) and game.starts_at > now):
        return False
    by = max(lost, -game.put_off_by)  # a clock that is put back takes only what its jump gave
    game.starts_at += by
    game.put_off_by += by
    return by > timedelta(0)


def _postpone(row: Phase | Seat, by: timedelta, *fields: str) -> None:
    for field in fields:
        if (moment := getattr(row, field)) is not None:
            setattr(row, field, moment + by)
