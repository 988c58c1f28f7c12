"""Stopping the clock, and starting it again."""

from datetime import timedelta

from django.utils.translation import gettext

from engine.voting import majority
from games.actions import rights, schedule
from games.actions.door import action
from games.actions.mod.audit import audit
from games.actions.update import GameUpdate
from games.models import User
from games.models.audit import Act
from games.models.causes import Cause, stored_reason
from games.reads.permissions import seated
from games.refusals import Code, Refusal


def pause(update: GameUpdate, reason: str) -> None:
    if not update.game.in_play or update.game.paused_at:
        raise Refusal(
            Code.ALREADY_SO,
            gettext("The game is paused already.")
            if update.game.in_play
            else gettext("It isn't in play."),
        )
    update.game.paused_at = update.clock
    update.game.put_off_by = timedelta(0)
    update.announce("paused", {"reason": reason})
    for seat in update.living:
        update.notify(seat, "paused")
    update.refresh()


def resume(update: GameUpdate, reason: str) -> None:
    paused_at = update.game.paused_at
    if paused_at is None:
        raise Refusal(Code.ALREADY_SO, gettext("The game isn't paused."))
    update.game.paused_at = None
    deadline = schedule.give_time_back(update, update.clock - paused_at, update.clock)
    update.announce("resumed", stored_reason(reason) | deadline)
    for seat in update.seats.values():
        seat.wants_resume = False
    for seat in update.living:
        update.notify(seat, "resumed")
    update.refresh()


@action(rights.player)
def ask_to_resume(update: GameUpdate, user: User) -> None:
    seat = seated(update, user.pk)
    if seat.is_out or not update.game.paused_at:
        raise Refusal(
            Code.OUT, gettext("Only a living player can ask, and only while the game is paused.")
        )
    seat.wants_resume = True
    update.refresh()
    # Bots never ask, so they can't be part of the majority that is needed.
    people = [other for other in update.living if other.user_id]
    if sum(other.wants_resume for other in people) >= majority(len(people)):
        resume(update, Cause.MAJORITY)
        audit(update, None, Act.RESUME_BY_MAJORITY)
        update.notify_mods("resumed")
