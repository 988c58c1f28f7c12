"""Bots' turns. They use the actions that people use, and see only what their seat sees."""

from contextlib import suppress

from games import markup
from games.actions.play.bot_clock import patience_ends, rng, wake_bot
from games.actions.play.bot_talk import speak
from games.actions.play.choose import submit_form
from games.actions.play.vote import cast_vote
from games.actions.update import GameUpdate
from games.models import Seat
from games.reads.visibility import seat_view
from games.refusals import Refusal


def run_bots(update: GameUpdate) -> None:
    if not update.game.in_play or update.game.paused_at:
        return
    due = [s for s in update.seats.values() if s.bot_due_at and s.bot_due_at <= update.now]
    for seat in sorted(due, key=lambda seat: seat.bot_due_at or update.now):
        seat.bot_due_at = None
        if seat.is_bot and not seat.is_out:
            with suppress(Refusal):  # a bot can be too late, like anyone
                _take_turn(update, seat)


def _take_turn(update: GameUpdate, seat: Seat) -> None:
    if speak(update, seat):
        wake_bot(update, seat)  # its vote or its form comes a moment later
    elif update.is_day:
        _vote(update, seat)
    else:
        _choose(update, seat)


def _choose(update: GameUpdate, seat: Seat) -> None:
    assert update.phase is not None
    if submission := update.phase.submissions.filter(seat=seat, locked=False).first():
        view = seat_view(update, seat)
        choices = update.variant.bot_choices(view, submission.form, submission.choices, rng)
        submit_form(update, seat, update.phase.index, choices, lock=True)


def _vote(update: GameUpdate, seat: Seat) -> None:
    assert update.phase is not None
    view = seat_view(update, seat)
    count = update.count
    everyone_has_spoken = all(person in count.votes for person in view.people)
    is_timed = not update.phase.clock_waits
    pressed = everyone_has_spoken or (is_timed and update.now >= patience_ends(update))
    if is_timed and not pressed:
        seat.bot_due_at = patience_ends(update)
    decide = update.variant.practice_vote if update.game.kind.teaches else update.variant.bot_vote
    vote = decide(view, count, pressed, rng)
    if vote is not None and (pressed or not count.would_hammer(seat.number, vote.candidate)):
        line = vote.line.format(name=markup.escape(update.name_of(vote.candidate)))
        cast_vote(update, seat, update.phase.index, vote.candidate, line)
