"""Votes, the hammer, and the end of the voting."""

from django.utils.translation import gettext

from engine.voting import NO_LYNCH
from games import limits
from games.actions import rights, schedule
from games.actions.door import action
from games.actions.fields import Number
from games.actions.play import written
from games.actions.play.bot_clock import wake_bots
from games.actions.play.phases import hand_to_worker
from games.actions.seats.activity import note_post
from games.actions.update import GameUpdate
from games.models import Phase, Post, Seat, User, Vote
from games.reads import quotas
from games.reads.counts import count_now
from games.reads.permissions import check_may_vote, seated
from games.refusals import Code, Refusal

POSTS_BETWEEN_COUNTS = 25


@action(rights.player, limits.POSTS)
def vote(
    update: GameUpdate, user: User, phase: Number, candidate: Number = None, unvote: bool = False
) -> None:
    """`phase` is the index of the day that the vote is meant for."""
    if candidate is None and not unvote:
        raise Refusal(Code.INVALID, gettext("Choose a player first."))
    cast_vote(update, seated(update, user.pk), phase, None if unvote else candidate)


def cast_vote(
    update: GameUpdate, seat: Seat, phase_index: int | None, candidate: int | None, line: str = ""
) -> None:
    """The vote button. It posts what a player would have typed, the unvote included."""
    old = update.count.votes.get(seat.number)
    if update.phase and update.phase.index == phase_index and old is not None and old == candidate:
        return  # sent twice
    check_may_vote(update, seat, phase_index, update.now)
    check_candidate(update, candidate)
    if old == candidate:
        return
    text, name_at = written.vote(update, candidate, old is not None, line)
    post = update.add_post(
        Post.Kind.PLAYER,
        seat=seat,
        tenure=seat.tenure,
        text=text,
        counted=[text.rfind("\n") + 1],
        data={"vote": candidate, "name_at": name_at} | quotas.vote_only_mark(update.game),
    )
    note_post(update, seat, post)
    record_vote(update, seat, candidate, post)
    after_vote(update)
    post_count_if_due(update, post)


def check_candidate(update: GameUpdate, candidate: int | None) -> None:
    if candidate is None or candidate == NO_LYNCH:
        return
    if candidate not in update.seats:
        raise Refusal(Code.NOT_FOUND, gettext("There is no such player."))
    if update.seats[candidate].is_out:
        raise Refusal(
            Code.OUT, gettext("{player} is out.").format(player=update.name_of(candidate))
        )


def record_vote(update: GameUpdate, voter: Seat, candidate: int | None, post: Post) -> None:
    assert update.phase is not None
    count = update.count.after(voter.number, candidate)
    posts = (update.last_vote.posts if update.last_vote else {}) | {voter.number: post.number}
    tally = [[w.candidate, [[seat, posts[seat]] for seat in w.voters]] for w in count.wagons]
    cast = Vote.objects.create(
        phase=update.phase, post=post, voter=voter, candidate=candidate, tally=tally
    )
    update.count_vote(cast)


def after_vote(update: GameUpdate) -> None:
    hammered = update.count.hammered
    # A modkill that was ordered first changes the majority, and then the votes are counted again.
    if hammered is None or schedule.modkills_due(update):
        wake_bots(update)
    else:
        end_voting(update, hammered, by_hammer=True)


def end_voting(update: GameUpdate, chosen: int | None, by_hammer: bool) -> None:
    phase = update.phase
    assert phase is not None
    phase.chosen = chosen
    may_wait = phase.has_twilight and update.game.kind.waits_in_twilight
    twilight = may_wait and (by_hammer or chosen not in (None, NO_LYNCH))
    outcome = {"chosen": chosen, "by_hammer": by_hammer, "twilight": twilight}
    post = update.announce("voting_ended", outcome | {"count": count_now(update)})
    if twilight:
        if chosen is not None and chosen != NO_LYNCH:
            update.notify(update.seats[chosen], "lynched", {"post": post.number})
        update.notify_mods("scene_due", {"by_hammer": by_hammer})
        phase.stage = Phase.Stage.TWILIGHT
        phase.due_at = update.clock + update.game.twilight_length
        update.refresh()
    else:
        if by_hammer:
            update.notify_mods("hammer", {"post": post.number})
        hand_to_worker(update)


def post_count_if_due(update: GameUpdate, latest: Post) -> None:
    voting = update.is_day and update.phase is not None and update.phase.is_open
    if not voting or latest.kind != Post.Kind.PLAYER:
        return
    update.game.posts_today += 1
    if update.game.posts_today % POSTS_BETWEEN_COUNTS == 0:
        update.announce("count", {"count": count_now(update)})
