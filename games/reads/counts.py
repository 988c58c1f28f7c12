"""Vote counts as pages and announcements show them, now or at any post."""

from typing import NotRequired, TypedDict

from django.db.models import Q

from engine.phases import PhaseKey
from engine.voting import NO_LYNCH, Count
from games.models import Phase, Post, Vote
from games.reads.loaded import LoadedGame


class ShownVote(TypedDict):
    voter: int
    post: int


class ShownWagon(TypedDict):
    candidate: int
    no_lynch: bool
    needed: int | None  # to the hammer, if there is one
    votes: list[ShownVote]


class ShownCount(TypedDict):
    """It is JSON, because announcements store it. Seats and posts are named by number."""

    phase: PhaseKey | None  # None in the lobby
    is_final: bool
    chosen: int | None
    living: int
    majority: int
    at_deadline: int
    no_hammer: NotRequired[bool]
    at_post: NotRequired[int]  # unless it is the count now
    not_voting: list[int]
    wagons: list[ShownWagon]


def count_now(loaded: LoadedGame) -> ShownCount:
    phase = loaded.phase
    shown = _shown(loaded.count, loaded.last_vote, phase)
    if phase and not phase.is_open:
        return {**shown, "is_final": True, "chosen": phase.chosen}
    return shown


def count_at(loaded: LoadedGame, post: Post) -> ShownCount:
    """Once the voting has ended, the count is that of the players who were living then."""
    votes = Vote.objects.filter(phase_id=post.phase_id, post_id__lte=post.pk)
    vote = votes.order_by("post_id").last()
    end = None if post.phase.is_open else _end_of_voting(loaded, post)
    last_death = end.number - 1 if end else post.number
    living = [
        seat
        for seat in loaded.seats.values()
        if seat.out_since_post is None or seat.out_since_post > last_death
    ]
    shown = _shown(loaded.count_after(vote, living), vote, post.phase)
    shown["at_post"] = post.number
    if end:
        return {**shown, "is_final": True, "chosen": end.data.get("chosen")}
    return shown


def _end_of_voting(loaded: LoadedGame, post: Post) -> Post | None:
    """The post that ended the day's voting, if that came by `post` and wasn't undone by then."""
    so_far = loaded.game.posts.filter(phase_id=post.phase_id, number__lte=post.number)
    ended = so_far.filter(topic__in=["voting_ended", "reopened"]).last()
    if ended and ended.topic == "voting_ended":
        return ended
    # A modkill can end the day, or the game, and so can the mod.
    next_phase = loaded.game.phases.filter(index=post.phase.index + 1)
    cut_short = Q(topic="closing") | Q(number__in=next_phase.values("first_post"))
    return so_far.filter(cut_short).first()


def _shown(count: Count, vote: Vote | None, phase: Phase | None) -> ShownCount:
    posts = vote.posts if vote else {}
    votes = count.votes
    shown: ShownCount = {
        "phase": phase.key if phase else None,
        "is_final": count.hammered is not None,
        "chosen": count.hammered,
        "living": len(count.living),
        "majority": count.thresholds.majority,
        "at_deadline": count.thresholds.at_deadline,
        "not_voting": [seat for seat in count.living if seat not in votes],
        "wagons": [
            {
                "candidate": wagon.candidate,
                "no_lynch": wagon.candidate == NO_LYNCH,
                "needed": count.to_hammer(wagon.candidate),
                "votes": [{"voter": voter, "post": posts[voter]} for voter in wagon.voters],
            }
            for wagon in count.wagons
        ],
    }
    if not count.thresholds.has_hammer:
        shown["no_hammer"] = True
    return shown
