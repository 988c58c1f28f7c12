"""Doing whatever is due in a game. Nothing says which timer fired, so none can be stale."""

from games.actions import schedule
from games.actions.lobby.start import start_if_due
from games.actions.mod.audit import audit
from games.actions.play.pause import resume
from games.actions.play.phases import extend_welcome
from games.actions.play.prepared_moves import PreparedMoves
from games.actions.play.resolve import Resolution
from games.actions.play.vote import end_voting
from games.actions.seats.prods import chase_the_silent
from games.actions.seats.replace import fill_expired_seats, open_seat
from games.actions.update import GameUpdate
from games.models import Seat
from games.models.audit import Act
from games.models.causes import Cause


def run_due_timers(update: GameUpdate, prepared: PreparedMoves) -> None:
    """Raises NotWorkedOut."""
    game = update.game
    start_if_due(update)
    if game.pause_ends and update.now >= game.pause_ends:
        resume(update, Cause.LONG_PAUSE)
        audit(update, None, Act.RESUME_BY_TIMER)
        update.notify_mods("resumed")
    _carry_out_modkills(update, prepared)
    if schedule.welcome_is_over(update):
        Resolution(update, prepared).end_welcome()
    if not game.in_play or game.paused_at:
        return
    _end_stage(update, prepared)
    _carry_out_modkills(update, prepared)
    if game.in_play:
        _remind(update)
        fill_expired_seats(update)
        chase_the_silent(update)


def _carry_out_modkills(update: GameUpdate, prepared: PreparedMoves) -> None:
    while ordered := schedule.modkills_due(update):
        Resolution(update, prepared).modkill(ordered[0])


def _end_stage(update: GameUpdate, prepared: PreparedMoves) -> None:
    phase = update.phase
    if phase is None or phase.due_at is None or update.now < phase.due_at:
        return
    if update.in_lesson:
        Resolution(update, prepared).end_welcome()
        return
    if phase.is_welcome:
        # The timer goes round again, so that no way of closing a seat leaves the game waiting.
        extend_welcome(update)
        for seat in [seat for seat in update.living if not (seat.confirmed or seat.opened)]:
            open_seat(update, seat, Seat.Opened.UNCONFIRMED)
        return
    if update.game.kind.mod_ends_phases and phase.is_open:
        phase.due_at = None
        phase.remind_at = None
        update.notify_mods("time_is_up", {"phase": phase.kind, "number": phase.number})
        update.refresh()
        return
    if phase.is_day and phase.is_open:
        end_voting(update, update.count.chosen_at_deadline, by_hammer=False)
        if phase.in_twilight:
            return
    Resolution(update, prepared).end_phase()


def _remind(update: GameUpdate) -> None:
    phase = update.phase
    if phase is None or phase.remind_at is None or update.now < phase.remind_at:
        return
    phase.remind_at = None
    waiting = set(phase.submissions.filter(locked=False).values_list("seat_id", flat=True))
    for seat in update.living:
        if seat.pk in waiting:
            update.notify(seat, "form_due", {"phase": phase.kind, "number": phase.number})
