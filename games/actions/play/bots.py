"""Bots' turns. They use the actions that people use, and see only what their seat sees.

A turn has two halves. `next_turn` reads and thinks, and is given no update, so it holds no lock.
`take_turn` does what was decided, unless the game has moved on.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from django.db.models import Q

from engine.contract import BotVote, Choices
from games.actions.play import bot_talk
from games.actions.play.bot_clock import patience_ends, rng, wake_bot
from games.actions.play.bot_minds import Mind, Step
from games.actions.play.choose import submit_form
from games.actions.play.vote import cast_vote
from games.actions.update import GameUpdate
from games.claims.actions import bots as claiming
from games.languages import worded
from games.models import Game, Seat
from games.reads.loaded import LoadedGame
from games.refusals import Refusal


@dataclass(frozen=True)
class BotTurn:
    seat: Seat  # as it was read
    last_post: int
    step: Step | None


def next_turn(loaded: LoadedGame, now: datetime) -> BotTurn | None:
    """That of the bot that has waited longest."""
    due = bots_due(loaded, now)
    if not due:
        return None
    seat = min(due, key=lambda seat: seat.bot_due_at or now)
    game = loaded.game
    step = None
    if seat.is_bot and not seat.is_out and loaded.phase and not loaded.phase.is_welcome:
        mind = Mind(loaded, seat, now)
        # With no lock, a move can land between two of its reads, which then don't agree.
        if not _has_moved_on(game, game.last_post):
            with worded(game.wording):
                step = _decide(mind)
    return BotTurn(seat, game.last_post, step)


def bots_due(loaded: LoadedGame, now: datetime) -> list[Seat]:
    if not loaded.game.in_play or loaded.game.paused_at:
        return []
    return [seat for seat in loaded.seats.values() if seat.bot_due_at and seat.bot_due_at <= now]


def take_turn(update: GameUpdate, turn: BotTurn) -> None:
    """A turn that is out of date does nothing. Its bot is still due, and so thinks again."""
    seat = update.seats[turn.seat.number]
    is_its_turn = (seat.tenure, seat.bot_due_at) == (turn.seat.tenure, turn.seat.bot_due_at)
    if not is_its_turn or seat not in bots_due(update, update.now):
        return
    has_missed_posts = update.game.last_post != turn.last_post
    if has_missed_posts and _has_moved_on(update.game, turn.last_post):
        return
    seat.bot_due_at = None
    if turn.step:
        with suppress(Refusal):  # a bot can be too late, like anyone
            turn.step(update, seat)
    if has_missed_posts:
        wake_bot(update, seat)  # one of them may have been for it


def _has_moved_on(game: Game, last_post: int) -> bool:
    """By a move, a vote, a claim or a bot's remark. People's talk doesn't, or it could starve."""
    matters = ~Q(topic="") | Q(data__has_any_keys=["vote", "cue"])
    return game.posts.filter(matters, number__gt=last_post).exists()


def _decide(mind: Mind) -> Step | None:
    if speech := bot_talk.next_speech(mind):
        return partial(_speak, speech)
    if not mind.phase.is_open:
        return None
    if not mind.loaded.is_day:
        return _decide_form(mind)
    return wake_bot if claiming.awaits_claims(mind) else _decide_vote(mind)


def _speak(speech: Step, update: GameUpdate, seat: Seat) -> None:
    speech(update, seat)
    wake_bot(update, seat)  # its vote or its form comes a moment later


def _decide_form(mind: Mind) -> Step | None:
    submission = mind.phase.submissions.filter(seat=mind.seat, locked=False).first()
    if submission is None:
        return None
    if submission.choices:  # what a person had entered before it took over stands
        made = mind.loaded.variant.bot_choices(mind.sight, submission.form, submission.choices, rng)
    else:
        answers = mind.policy.choose(mind.sight, submission.form, rng)
        made = {key: target for key, target in answers.items() if target is not None}
    return partial(_lock_in, mind.phase.index, made)


def _lock_in(phase: int, choices: Choices, update: GameUpdate, seat: Seat) -> None:
    submit_form(update, seat, phase, choices, lock=True)


def _decide_vote(mind: Mind) -> Step:
    count = mind.loaded.count
    everyone_has_spoken = all(person in count.votes for person in mind.sight.people)
    is_timed = not mind.phase.clock_waits
    pressed = everyone_has_spoken or (is_timed and mind.now >= patience_ends(mind.loaded))
    vote = _pick_vote(mind, pressed)
    if vote and not pressed and count.would_hammer(mind.seat.number, vote.candidate):
        vote = None
    if vote:
        vote = claiming.in_keeping(mind, vote)
    return partial(_vote, mind.phase.index, vote, mind.has_posts_left, is_timed and not pressed)


def _pick_vote(mind: Mind, pressed: bool) -> BotVote | None:
    count = mind.loaded.count
    if not mind.loaded.game.kind.teaches:
        return mind.policy.reasoned_vote(mind.sight, count, pressed, rng)
    # In practice, a bot's first vote may follow from the claims. The rest get the day decided.
    if mind.sight.claims and mind.seat.number not in count.votes:
        vote = mind.policy.reasoned_vote(mind.sight, count, False, rng)
        if vote and vote.reason in ("cannot_fit", "likely_mafia"):
            return vote
    return mind.loaded.variant.practice_vote(mind.sight, count, pressed, rng)


def _vote(
    phase: int, vote: BotVote | None, says_why: bool, waits: bool, update: GameUpdate, seat: Seat
) -> None:
    if waits:
        seat.bot_due_at = patience_ends(update)
    if vote:
        cast_vote(update, seat, phase, vote.candidate, vote.line if says_why else "")
