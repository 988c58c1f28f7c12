"""Pauses, deadlines, the death scene, and giving a game up."""

from datetime import timedelta

from games import markup
from games.actions import pause
from games.actions.change import Change
from games.actions.mod.audit import audit, check_in_play
from games.actions.phases import hand_to_worker
from games.actions.resolve import close_game
from games.drafts import check_text
from games.models import Game, Post, User
from games.refusals import Refusal


def pause_game(change: Change, user: User, reason: str) -> None:
    pause.pause(change, reason)
    audit(change, user, "Pause", reason, None, "running", "paused")


def resume_game(change: Change, user: User) -> None:
    pause.resume(change, "")
    audit(change, user, "Resume", "", None, "paused", "running")


def move_deadline(change: Change, mod: User, by: timedelta, reason: str) -> None:
    check_in_play(change)
    phase = change.phase
    if change.game.house_rules.get("firm_deadlines") and not change.game.paused_at:
        raise Refusal("This game has firm deadlines, which move only while it is paused.")
    if phase is None or not phase.is_open or phase.due_at is None:
        raise Refusal("This phase has no deadline left to move.")
    before, after = phase.deadline, phase.deadline + by
    if after <= change.clock:
        raise Refusal("That would put the deadline in the past.")
    phase.deadline = phase.due_at = after
    if phase.remind_at:
        phase.remind_at += by
    change.announce("deadline_moved", {"seconds": by.total_seconds(), "reason": reason})
    change.refresh()
    times = (f"{moment:%Y-%m-%d %H:%M} UTC" for moment in (before, after))
    audit(change, mod, "Move deadline", reason, None, *times)


def post_death_scene(change: Change, mod: User, text: str) -> None:
    phase, text = change.phase, markup.normalise(text).strip()
    if phase is None or not phase.in_twilight:
        raise Refusal("The death scene comes in twilight, and it isn't twilight.")
    if change.game.paused_at:
        raise Refusal("Resume the game first.")
    check_text(text, Post.Kind.MOD)
    phase.scene = text
    hand_to_worker(change)
    audit(change, mod, "Death scene", "", None, "twilight", text)


def abandon(change: Change, user: User, reason: str) -> None:
    if change.game.is_over:
        raise Refusal("The game is over.")
    audit(change, user, "Abandon game", reason, None, change.game.status, "abandoned")
    if change.game.in_lobby:
        change.game.status, change.game.ended_at = Game.Status.CANCELLED, change.now
        change.refresh()
    else:
        close_game(change, Game.Status.ABANDONED, {"reason": reason})
