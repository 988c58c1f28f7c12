"""What differs in a practice game: its days are decided, and its mornings count worlds."""

from dataclasses import replace
from random import Random
from typing import TypedDict

from engine.contract import BotVote, News, NewsKind, Outcome, SeatView
from engine.superposition import bots
from engine.superposition.effects import after_night_kills, followed
from engine.superposition.moves import Move, Night
from engine.superposition.roles.cop import Investigations
from engine.superposition.shapes import ODDS
from engine.superposition.state import State
from engine.voting import NO_LYNCH, Count
from engine.words import gettext, gettext_noop

_JOINING = (
    gettext_noop("We need to see a role today. {name}, then."),
    gettext_noop("I won't leave this to the lot: {name}."),
    gettext_noop("All right, {name}. Let's find out."),
    gettext_noop("Better {name} than nobody."),
)
_CONCEDING = (
    gettext_noop("Better me than a stalemate. Vote me out."),
    gettext_noop("Fine. I'm curious what I am, too."),
)


class Removed(TypedDict):
    """The worlds that one seat's night removed. None stands for a choice that it didn't make."""

    by_kill: int | None
    by_result: int | None
    own: int
    before: int
    left: int
    kill_was_drawn: bool
    paradox: bool


REMOVED = NewsKind[Removed]("worlds_removed")


def worlds_removed(before: State, outcome: Outcome[State, Move], seat: int) -> News | None:
    """Each world has one killer and one cop, so no two seats are credited with the same world."""
    night = outcome.move
    if not isinstance(night, Night):
        return None
    start = before.worlds
    standing = outcome.state.standing
    killed = after_night_kills(before.setup, start, night.kills, standing) or start
    killed = followed(before.setup, killed, standing)
    by_kill = None
    if seat in night.kills and seat not in night.drawn_kills:
        by_kill = start.table.killer[seat] - killed.table.killer[seat]
    by_result = None
    if seat in night.results:
        tonight = Investigations(killed, night.investigations, before.setup.dead_cops_see)
        behind = {} if tonight.is_decoy(seat) else tonight.results_of(seat)
        by_result = sum(worlds for side, worlds in behind.items() if side != night.results[seat])
    removed = Removed(
        by_kill=by_kill,
        by_result=by_result,
        own=(by_kill or 0) + (by_result or 0),
        before=start.table.worlds,
        left=outcome.state.worlds.table.worlds,
        kill_was_drawn=seat in night.drawn_kills,
        paradox=night.paradox,
    )
    return REMOVED.to(seat, removed)


def practice_vote(view: SeatView, count: Count, pressed: bool, rng: Random) -> BotVote | None:
    """A bot states its own choice, waits for the newcomer's, and then joins the leading wagon."""
    mine = count.votes.get(view.seat)
    if mine is None:
        return _first_vote(view, count, rng)
    if not pressed:
        return None
    # Between equal wagons a person's vote decides, and then the one held longest.
    leader = max(
        (w for w in count.wagons if w.candidate not in (NO_LYNCH, *_spared(view))),
        key=lambda w: (len(w.voters), any(voter in view.people for voter in w.voters)),
        default=None,
    )
    if leader is None or leader.candidate == mine:
        return None
    if leader.candidate != view.seat:
        return BotVote(leader.candidate, gettext(rng.choice(_JOINING)))
    other_bots = set(view.living) - {view.seat, *view.people}
    if other_bots <= set(leader.voters):
        return BotVote(view.seat, gettext(rng.choice(_CONCEDING)))
    return None


def _spared(view: SeatView) -> list[int]:
    """A newcomer lives to see a night with kills."""
    told = ODDS.latest(view)
    return list(view.people) if told and told["day"] == 1 else []


def _first_vote(view: SeatView, count: Count, rng: Random) -> BotVote | None:
    candidates = [seat for seat in view.living if seat not in _spared(view)]
    wagons = tuple(wagon for wagon in count.wagons if wagon.candidate in candidates)
    return bots.vote(replace(view, living=candidates), replace(count, wagons=wagons), False, rng)
