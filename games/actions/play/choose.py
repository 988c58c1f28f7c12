"""Filling in a phase's form."""

from collections.abc import Collection

from django.utils.translation import gettext

from engine import RuleError
from engine.contract import Choices
from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Milliseconds, Number
from games.actions.play.bot_clock import rng
from games.actions.play.phases import hand_to_worker
from games.actions.seats.activity import note_form
from games.actions.update import GameUpdate
from games.models import Seat, Submission, User
from games.models.rows import row_of
from games.reads.permissions import check_in_time, seated
from games.reads.visibility import seat_view
from games.refusals import Code, Refusal, as_sentence

_OF_A_PHASE = """
    seat_id = %s AND phase_id = (SELECT id FROM games_phase WHERE game_id = %s AND "index" = %s)
"""


@action(rights.player, limits.CHOICES)
def choose(
    update: GameUpdate,
    user: User,
    phase: Number,
    choice: dict[str, Number],
    lock: bool = False,
    fill: bool = False,
    revision: Milliseconds = None,
) -> None:
    """`choice` has a seat for each question. `fill` answers the rest at random."""
    choices = {key: seat for key, seat in choice.items() if seat is not None}
    declined = choice.keys() - choices.keys()
    submit_form(update, seated(update, user.pk), phase, choices, lock, fill, revision, declined)


def submit_form(
    update: GameUpdate,
    seat: Seat,
    phase_index: int | None,
    choices: Choices,
    lock: bool,
    fill_the_rest: bool = False,
    revision: int | None = None,
    declined: Collection[str] = (),
) -> None:
    """`revision` says when the choices were made. Without one, they were made just now."""
    submission = row_of(Submission, _OF_A_PHASE, seat.pk, seat.game_id, phase_index)
    if submission and submission.locked and submission.choices == choices:
        return  # sent twice
    phase = check_in_time(update, phase_index, update.now)
    if seat.is_out or submission is None:
        raise Refusal(
            Code.WRONG_PHASE, gettext("You have no form for {phase}.").format(phase=phase.title)
        )
    if submission.locked:
        raise Refusal(Code.LOCKED_IN, gettext("You have locked in, so your choices can't change."))
    if phase.choices_public and update.game.paused_at:
        raise Refusal(Code.PAUSED, gettext("The game is paused."))
    if revision is None:
        revision = max(int(update.now.timestamp() * 1000), submission.revision + 1)
    if revision < submission.revision:
        raise Refusal(
            Code.STALE, gettext("You have made a later choice since, perhaps on another device.")
        )
    submission.phase = phase  # already loaded, with its game
    options = {question["key"]: question["options"] for question in submission.questions}
    for key, target in choices.items():
        if target not in options.get(key, ()):
            raise Refusal(
                Code.INVALID,
                gettext("Your form doesn't offer that choice. Pick another living player."),
            )
    lock = lock or phase.choices_public
    try:
        update.variant.check_choices(submission.form, choices, final=lock)
    except RuleError as error:
        raise Refusal(Code.AGAINST_THE_RULES, as_sentence(error)) from None
    if fill_the_rest:
        view = seat_view(update, seat)
        filled = update.variant.bot_choices(view, submission.form, choices, rng)
        submission.note_drawn(choices, filled)
        choices = filled

    if phase.choices_public:
        update.count_point()
    submission.choices = dict(choices)
    submission.declined = [key for key in options if key in declined and key not in choices]
    submission.locked = lock
    submission.revision = revision
    submission.save(update_fields=["choices", "declined", "drawn", "locked", "revision"])
    if lock and not phase.choices_public:
        update.emit("everyone", "locked")  # how many have is public, and the event names nobody
    note_form(update, seat, lock, phase.choices_public)
    if not phase.choices_public:
        update.refresh(seat)
    end_if_all_locked(update)


def end_if_all_locked(update: GameUpdate) -> None:
    assert update.phase is not None
    if update.game.kind.mod_ends_phases:
        return  # entries can be corrected until the mod ends the phase
    if not update.phase.submissions.filter(locked=False).exists():
        hand_to_worker(update)
