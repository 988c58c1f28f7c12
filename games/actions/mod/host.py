"""What the host of a game with no mod may do. None of it shows a secret or changes a vote."""

from datetime import timedelta

from django.utils.translation import gettext
from pydantic import AwareDatetime

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod import clock
from games.actions.mod.audit import audit, check_living, state
from games.actions.seats import replace
from games.actions.update import GameUpdate
from games.models import Seat, User
from games.models.audit import Act
from games.models.causes import Cause
from games.reads.permissions import check_in_time
from games.refusals import Code, Refusal

_MINUTE = timedelta(minutes=1)
_host_action = action(rights.playing_host, limits.MESSAGES)


@_host_action
def pause(update: GameUpdate, host: User) -> None:
    clock.pause_game(update, host)


@_host_action
def resume(update: GameUpdate, host: User) -> None:
    clock.resume_game(update, host)


@action(rights.playing_host)
def add_a_minute(
    update: GameUpdate, host: User, phase: Number, deadline: AwareDatetime | None = None
) -> None:
    """`deadline` is the one that the host saw, so that asking twice adds one minute."""
    if not update.game.kind.host_adds_time:
        raise Refusal(Code.NOT_ALLOWED, gettext("Only a party's host can add a minute."))
    now = check_in_time(update, phase, update.now)
    if now.is_welcome or now.due_at is None:
        raise Refusal(Code.WRONG_PHASE, gettext("No clock is running."))
    if deadline is None or now.deadline - deadline < _MINUTE:
        clock.shift_deadline(update, host, _MINUTE, Cause.MORE_TIME)


@_host_action
def hand_on_overdue_seat(update: GameUpdate, host: User, seat: Seat, bot: bool = False) -> None:
    """It goes to whoever has waited longest, never to a pick."""
    check_living(update, seat)
    if not (seat.prodded or seat.opened):
        raise Refusal(Code.WRONG_SEAT, gettext("{player} isn't overdue.").format(player=seat))
    before = seat.holder
    if bot:
        replace.give_seat(update, seat, None)
    elif not replace.seat_next_in_line(update, seat):
        if seat.opened:
            raise Refusal(
                Code.NOT_FOUND, gettext("Nobody is on the waiting list. The seat stays open.")
            )
        replace.open_seat(update, seat, Seat.Opened.SILENT)
        audit(update, host, Act.OPEN_SEAT, Cause.OVERDUE, seat, before, state("open"))
        return
    audit(update, host, Act.REPLACE, Cause.OVERDUE, seat, before, seat.holder)
