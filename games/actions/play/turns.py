"""Playing on a device that is passed round. Its owner asks, for whoever holds it."""

from dataclasses import replace

from django.utils.translation import gettext

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod import clock, players
from games.actions.play import by_hand
from games.actions.play.choose import submit_form
from games.actions.play.vote import cast_vote
from games.actions.update import GameUpdate
from games.models import Seat, User
from games.models.causes import Cause
from games.reads.devices import check_shares, sharers
from games.reads.permissions import check_in_time
from games.refusals import Code, Refusal

end_day = replace(by_hand.end_day, right=rights.one_device)


@action(rights.device_owner, limits.CHOICES)
def choose_for(
    update: GameUpdate,
    user: User,
    seat: Seat,
    phase: Number,
    choice: dict[str, Number],
    lock: bool = False,
    fill: bool = False,
) -> None:
    check_shares(update, user.pk, seat)
    choices = {key: target for key, target in choice.items() if target is not None}
    submit_form(update, seat, phase, choices, lock, fill)


@action(rights.device_owner, limits.POSTS)
def vote_for(
    update: GameUpdate,
    user: User,
    seat: Seat,
    phase: Number,
    candidate: Number = None,
    unvote: bool = False,
) -> None:
    check_shares(update, user.pk, seat)
    if candidate is None and not unvote:
        raise Refusal(Code.INVALID, gettext("Choose a player first."))
    cast_vote(update, seat, phase, None if unvote else candidate)


@action(rights.one_device, limits.CHOICES)
def point_for_all(update: GameUpdate, user: User, phase: Number, point: dict[str, Number]) -> None:
    """A whole phase of public choices. `point` is by seat, and whoever is left out passes."""
    now = check_in_time(update, phase, update.now)
    if not now.choices_public:
        raise Refusal(
            Code.WRONG_PHASE, gettext("Nobody points during {phase}.").format(phase=now.title)
        )
    for submission in now.submissions.filter(locked=False):
        seat = update.seat_by_id(submission.seat_id)
        assert seat is not None
        target = point.get(str(seat.number))
        choices = {} if target is None else {submission.questions[0]["key"]: target}
        submit_form(update, seat, phase, choices, lock=True)


@action(rights.one_device)
def leave_the_table(update: GameUpdate, user: User, seat: Seat) -> None:
    players.order_modkill(update, user, seat, Cause.LEFT)


@action(rights.one_device)
def end_game(update: GameUpdate, user: User) -> None:
    clock.abandon(update, user, Cause.TABLE_ENDED)


@action(rights.device_owner, limits.CHOICES)
def end_turn(update: GameUpdate, user: User, seat: Seat, phase: Number) -> None:
    """They have read their news. If the phase has moved on meanwhile, there is more to read."""
    check_shares(update, user.pk, seat)
    _note_turns(update, [seat], phase)


@action(rights.device_owner, limits.CHOICES)
def skip_round(update: GameUpdate, user: User, phase: Number) -> None:
    """It skips only reading, as a form's turn is due until it is locked in."""
    _note_turns(update, sharers(update, user.pk), phase)


def _note_turns(update: GameUpdate, seats: list[Seat], phase_index: int | None) -> None:
    if update.phase and update.phase.index == phase_index:
        for seat in seats:
            seat.last_turn = update.phase.index
