"""Opening and closing phases."""

from datetime import timedelta
from typing import Any

from engine.contract import Question
from engine.voting import NO_LYNCH
from games.actions import deadlines, schedule
from games.actions.play.bot_clock import wake_bots
from games.actions.update import GameUpdate
from games.models import Phase, Seat, Submission
from games.models.rows import add_rows

_LAST_WORDS = timedelta(seconds=30)  # at the least


def open_welcome(update: GameUpdate) -> None:
    length = update.game.night_length
    _open(update, length, kind=Phase.Kind.WELCOME, number=0, first_post=1)


def extend_welcome(update: GameUpdate) -> None:
    assert update.phase is not None
    update.phase.deadline = deadlines.for_new_phase(update, update.clock, update.game.night_length)
    update.phase.due_at = update.phase.deadline
    update.refresh()


def open_turn(update: GameUpdate, state: Any, first_post: int) -> None:
    game = update.game
    turn = update.variant.turn(state)
    # Appointing a realm is a longer job than a night's form.
    length = game.night_length if turn.kind == "night" else game.day_length
    if turn.kind == "setup":
        length = min(length, 3 * game.night_length)
    phase = _open(
        update,
        length,
        kind=turn.kind,
        number=turn.number,
        thread_open=turn.thread_open,
        has_twilight=turn.has_twilight,
        choices_public=turn.choices_public,
        lot_due=turn.lot_due,
        has_vote=turn.has_vote,
        first_post=first_post,
    )
    if not phase.is_day:
        phase.remind_at = phase.deadline - length / 4
        add_rows(
            [
                Submission(phase=phase, seat=seat, questions=questions_for(update, state, seat))
                for seat in update.living
            ]
        )
    has_newcomer = game.kind.waits_for_its_player and any(not seat.is_bot for seat in update.living)
    if has_newcomer or not game.has_clocks:  # for a newcomer, see `schedule.end_the_wait`
        phase.due_at = None
        phase.remind_at = None
    if not turn.has_vote and game.kind.needs_clocks:  # in other games, someone ends it by hand
        _hear_last_words(update, phase)
    for seat in update.seats.values():
        seat.bot_due_at = None
    for seat in update.living:
        update.notify(seat, "phase", {"phase": phase.kind, "number": phase.number})
    wake_bots(update, thinking=2 if phase.is_day else 1)


def questions_for(update: GameUpdate, state: Any, seat: Seat) -> list[Question]:
    questions = update.variant.questions(state, seat.number)
    if not update.game.kind.is_plain:
        return questions
    words = update.variant.question_words
    return [question for question in questions if words[question["key"]].has_effect]


def _hear_last_words(update: GameUpdate, day: Phase) -> None:
    """The whole day is a twilight with nobody chosen, so it ends with the lot."""
    day.stage = Phase.Stage.TWILIGHT
    day.chosen = NO_LYNCH
    day.due_at = update.clock + max(update.game.twilight_length, _LAST_WORDS)
    update.notify_mods("scene_due", {"case": "last_two"})


def close_phase(update: GameUpdate) -> None:
    if (phase := update.phase) is not None:
        phase.stage = Phase.Stage.CLOSED
        phase.due_at = None
        phase.remind_at = None
        update.save(phase)
    update.last_vote = None
    update.refresh()


def hand_to_worker(update: GameUpdate) -> None:
    """Nothing more can be done in this phase, and a task will resolve it."""
    assert update.phase is not None
    if schedule.modkills_due(update):
        return  # the modkill came first, and afterwards the phase is looked at again
    update.phase.stage = Phase.Stage.RESOLVING
    update.phase.due_at = update.clock
    update.phase.remind_at = None
    update.redraw("ending")
    update.hurry()


def _open(update: GameUpdate, length: timedelta, **fields: Any) -> Phase:
    index = update.phase.index + 1 if update.phase else 0
    end = deadlines.for_new_phase(update, update.clock, length)
    close_phase(update)
    update.game.posts_today = 0
    update.phase = Phase.objects.create(
        game=update.game, index=index, started_at=update.clock, deadline=end, due_at=end, **fields
    )
    update.watch(update.phase)
    return update.phase
