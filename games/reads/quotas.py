"""How many posts a player may still make today, and how many they still owe."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils.translation import gettext, ngettext

from engine.fields import Json
from engine.lists import in_a_row
from games import markup
from games.models import Game, Phase, Post, Seat
from games.paces import HOUR, spelled
from games.reads.drafts import VotePlan
from games.reads.loaded import LoadedGame
from games.refusals import Code, Refusal

_VOTE_ONLY = "vote_only"


@dataclass(frozen=True)
class Quota:
    cap: int | None
    left: int | None  # None with no cap, or once it has lifted
    owed: int
    lifts_at: datetime | None  # None unless that is still to come, on a clock that runs


def has_quotas(game: Game) -> bool:
    return bool(game.post_cap or game.post_minimum)


def free_stretch(game: Game) -> timedelta:
    """How long before the deadline the cap lifts. A whole hour would swallow a short day."""
    quarter: timedelta = game.day_length / 4
    return min(HOUR, quarter)


def posts_made(seat: Seat, day: Phase) -> int:
    """By the seat's present holder, so a replacement starts afresh."""
    posts = seat.posts.filter(phase=day, tenure=seat.tenure, kind=Post.Kind.PLAYER)
    return posts.exclude(data__has_key=_VOTE_ONLY).count()


def quota_of(loaded: LoadedGame, seat: Seat, now: datetime) -> Quota | None:
    """There is one only while a day's voting is open."""
    game = loaded.game
    day = loaded.phase
    if not has_quotas(game) or day is None or seat.is_out or not (loaded.is_day and day.is_open):
        return None
    made = posts_made(seat, day)
    owed = max(0, (game.post_minimum or 0) - made)
    lifts_at = day.deadline - free_stretch(game) if game.has_clocks else None
    if not game.post_cap or (lifts_at and (game.paused_at or now) >= lifts_at):
        return Quota(game.post_cap, None, owed, None)
    left = max(0, game.post_cap - made)
    return Quota(game.post_cap, left, owed, None if game.paused_at else lifts_at)


def is_vote_only(
    loaded: LoadedGame, text: str, plan: VotePlan, spellings: Mapping[str, str]
) -> bool:
    if not (plan.moves and has_quotas(loaded.game)):
        return False
    seats = loaded.seats_by_name
    named = [name for name, seat in seats.items() if seat.number in (plan.old, plan.new)]
    return markup.is_bare_vote(text, named, spellings)


def vote_only_mark(game: Game) -> Json:
    """For the data of a post that counts towards neither the cap nor the minimum."""
    return {_VOTE_ONLY: True} if has_quotas(game) else {}


def check_cap(
    loaded: LoadedGame, seat: Seat, plan: VotePlan, vote_only: bool, now: datetime
) -> None:
    quota = quota_of(loaded, seat, now)
    if quota is None or quota.cap is None or quota.left != 0 or vote_only:
        return
    words = [
        ngettext(
            "You have reached today's cap of {cap} post.",
            "You have reached today's cap of {cap} posts.",
            quota.cap,
        ).format(cap=quota.cap)
    ]
    if loaded.game.has_clocks:
        words.append(
            gettext("It lifts {length} before the deadline.").format(
                length=spelled(free_stretch(loaded.game))
            )
        )
    if plan.moves:
        words.append(
            gettext("To vote now, use the vote button, or send the vote with nothing else.")
        )
    else:
        words.append(gettext("You can still vote."))
    raise Refusal(Code.POST_CAP, in_a_row(words))
