"""A player who is out names someone as mafia."""

from django.utils.translation import gettext

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.update import GameUpdate
from games.models import Guess, Seat, User
from games.reads.devices import check_shares
from games.reads.guesses import why_no_guess
from games.reads.permissions import check_still_open, seated
from games.refusals import Code, Refusal


@action(rights.player, limits.CHOICES)
def guess(update: GameUpdate, user: User, phase: Number, target: Number = None) -> None:
    """`phase` is the index of the day. A second guess on that day replaces the first."""
    make_guess(update, seated(update, user.pk), user.pk, phase, target)


@action(rights.device_owner, limits.CHOICES)
def guess_for(
    update: GameUpdate, user: User, seat: Seat, phase: Number, target: Number = None
) -> None:
    check_shares(update, user.pk, seat)
    make_guess(update, seat, user.pk, phase, target)


def make_guess(
    update: GameUpdate, seat: Seat, user_id: int | None, phase_index: int | None, target: int | None
) -> None:
    if refusal := why_no_guess(update, seat, user_id):
        raise refusal
    day = check_still_open(update, phase_index)
    if not day.is_day:
        raise Refusal(
            Code.WRONG_PHASE,
            gettext("Guesses are made by day, and it is {phase}.").format(phase=day.title),
        )
    if target is None:
        raise Refusal(Code.INVALID, gettext("Choose a player first."))
    if target not in update.seats:
        raise Refusal(Code.NOT_FOUND, gettext("There is no such player."))
    if update.seats[target].is_out:
        raise Refusal(Code.OUT, gettext("{player} is out.").format(player=update.name_of(target)))
    made = {"tenure": seat.tenure, "target": target}
    Guess.objects.update_or_create(seat=seat, phase=day, defaults=made)
