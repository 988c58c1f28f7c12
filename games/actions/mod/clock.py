"""Pauses, deadlines, the death scene, and giving a game up."""

from datetime import timedelta
from typing import Annotated

from django.utils.translation import gettext, gettext_noop

from games import markup
from games.actions import deadlines
from games.actions.door import mod_action
from games.actions.fields import (
    Reason,
    Remark,
    chosen,
)
from games.actions.lobby import seating
from games.actions.mod.audit import audit, check_in_play, state
from games.actions.play import pause
from games.actions.play.phases import hand_to_worker
from games.actions.play.resolve import close_game
from games.actions.update import GameUpdate
from games.models import Game, Post, User
from games.models.audit import Act
from games.models.causes import stored_reason
from games.reads.drafts import check_text
from games.reads.permissions import waits_for_the_mod
from games.refusals import Code, Refusal


@mod_action(Act.PAUSE)
def pause_game(update: GameUpdate, user: User, reason: Remark = "") -> None:
    pause.pause(update, reason)
    audit(update, user, Act.PAUSE, reason, None, state("running"), state("paused"))


@mod_action(Act.RESUME)
def resume_game(update: GameUpdate, user: User) -> None:
    pause.resume(update, "")
    audit(update, user, Act.RESUME, "", None, state("paused"), state("running"))


@mod_action(Act.MOVE_DEADLINE)
def move_deadline(
    update: GameUpdate,
    mod: User,
    amount: Annotated[int, chosen(gettext_noop("Choose how far first."))],
    unit: Annotated[int, chosen(gettext_noop("Choose a unit first."))],
    reason: Reason,
) -> None:
    """`unit` is in minutes. A negative amount brings the deadline forward."""
    if not 0 < abs(amount * unit) <= 90 * 24 * 60:
        raise Refusal(Code.INVALID, gettext("A deadline moves by one minute to 90 days."))
    check_in_play(update)
    phase = update.phase
    if update.game.house_rules.get("firm_deadlines") and not update.game.paused_at:
        raise Refusal(
            Code.NOT_ALLOWED,
            gettext("This game has firm deadlines, which move only while it is paused."),
        )
    if phase is None or not phase.is_open or not (phase.due_at or waits_for_the_mod(update)):
        raise Refusal(Code.WRONG_PHASE, gettext("This phase has no deadline left to move."))
    shift_deadline(update, mod, timedelta(minutes=amount * unit), reason)
    for seat in update.living:
        update.notify(seat, "deadline_moved")


def shift_deadline(update: GameUpdate, user: User, length: timedelta, reason: str) -> None:
    phase = update.phase
    assert phase is not None
    before = phase.deadline
    after = deadlines.moved(update.game, before, length)
    by = after - before
    if after <= update.clock:
        raise Refusal(Code.INVALID, gettext("That would put the deadline in the past."))
    phase.deadline = after
    phase.due_at = after
    if phase.remind_at:
        phase.remind_at += by
    update.announce("deadline_moved", {"seconds": by.total_seconds()} | stored_reason(reason))
    update.refresh()
    times = ({"time": time.isoformat()} for time in (before, after))
    audit(update, user, Act.MOVE_DEADLINE, reason, None, *times)


@mod_action(Act.DEATH_SCENE)
def post_death_scene(update: GameUpdate, mod: User, text: str) -> None:
    phase = update.phase
    text = markup.normalise(text).strip()
    if phase is None or not phase.in_twilight:
        raise Refusal(
            Code.WRONG_PHASE, gettext("The death scene comes in twilight, and it isn't twilight.")
        )
    if update.game.paused_at:
        raise Refusal(Code.PAUSED, gettext("Resume the game first."))
    check_text(text, Post.Kind.MOD)
    phase.scene = text
    hand_to_worker(update)
    audit(update, mod, Act.DEATH_SCENE, "", None, state("twilight"), {"text": text})


@mod_action(Act.ABANDON)
def abandon(update: GameUpdate, user: User, reason: Reason) -> None:
    if update.game.is_over:
        raise Refusal(Code.NOT_IN_PLAY, gettext("The game is over."))
    audit(update, user, Act.ABANDON, reason, None, state(update.game.status), state("abandoned"))
    if update.game.in_lobby:
        seating.call_off(update, user)
    else:
        close_game(update, Game.Status.ABANDONED, stored_reason(reason))
