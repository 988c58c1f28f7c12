"""What a vote or a kill would do, under a story's assumptions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine.superposition.claims.annealing import Attempt
from engine.superposition.claims.answers import Fate, IfKilling, IfVotedOut
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.budget import DEFAULT_BUDGET
from engine.superposition.claims.history import BARELY, NEARLY, History, Row, Shown
from engine.superposition.claims.playback import state_of
from engine.superposition.claims.search import Candidates, candidates
from engine.superposition.claims.story import Story
from engine.superposition.effects import after_going_out, followed
from engine.superposition.flips import where_alive
from engine.superposition.role_keys import side_of
from engine.superposition.roles.cupid import Cupid
from engine.superposition.roles.hunter import Hunter
from engine.superposition.roles.mafia import after_kills
from engine.superposition.state import State
from engine.superposition.worlds import Worlds

_MOST_STORIES = 12
_MOST_FLIPS = 150  # for each story. Past it, only each flip's likeliest role is followed.


def if_voted_out(
    history: History, story: Story, seat: int, budget: int = DEFAULT_BUDGET
) -> IfVotedOut:
    """Of a living seat. No side is given if the story leaves no world. Raises TooLarge."""
    found = _likeliest(history, story, budget)
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    each_story = []
    is_exact = _is_settled(found, history, story)
    for attempt, weight in zip(found.attempts, found.weights, strict=True):
        cascade = _Cascade(state_of(history, attempt.script, attempt.worlds))
        endings = list(cascade.endings(seat))
        is_exact = is_exact and cascade.flips_left >= 0
        each_story.append([(chance, after.flipped) for chance, after in endings])
        for chance, after in endings:
            winner = replace(cascade.state, worlds=after).winner
            others = after.flipped.keys() - attempt.worlds.flipped.keys() - {seat}
            tallies[side_of(after.flipped[seat])].add(weight * chance, others, winner)
    is_exact = is_exact and all(endings == each_story[0] for endings in each_story)
    return IfVotedOut(is_exact, {side: tallies[side].fate(side) for side in sorted(tallies)})


def if_killing(
    history: History, story: Story, seat: int, budget: int = DEFAULT_BUDGET
) -> IfKilling:
    """Of a living seat. No target is given if the story leaves no world. Raises TooLarge."""
    found = _likeliest(history, story, budget)
    targets = [other for other in history.living() if other != seat]
    by_story = [_own_rows(history, attempt, seat, targets) for attempt in found.attempts]
    if not by_story:
        return IfKilling(False, Row(0, 0), {})
    is_exact = _is_settled(found, history, story) and all(rows == by_story[0] for rows in by_story)
    before, *after = (_mean(rows, found.weights) for rows in zip(*by_story, strict=True))
    return IfKilling(is_exact, before, dict(zip(targets, after, strict=True)))


def _likeliest(history: History, story: Story, budget: int) -> Candidates:
    found = candidates(history, story, budget)
    are_all = found.are_all_that_fit and len(found.attempts) <= _MOST_STORIES
    return replace(found, attempts=found.attempts[:_MOST_STORIES], are_all_that_fit=are_all)


def _is_settled(found: Candidates, history: History, story: Story) -> bool:
    """A mark or a pair that has done nothing yet can still act, and no scoreboard gives it."""
    gone = history.flipped()
    return found.are_all_that_fit and not any(
        cell.key in (Hunter.key, Cupid.key)
        and (cell.seat not in gone or gone[cell.seat] == cell.key == Cupid.key)
        for cell in story.blanks(history)
    )


def _own_rows(history: History, attempt: Attempt, seat: int, targets: Sequence[int]) -> list[Row]:
    """As things stand, and then after each kill."""
    state = state_of(history, attempt.script, attempt.worlds)
    worlds = state.worlds
    killed = (after_kills(worlds, {seat: target}) or worlds for target in targets)
    after = (followed(state.setup, each, state.standing) for each in killed)
    return [rows_in(each)[seat] for each in (worlds, *after)]


def _mean(rows: Sequence[Row], weights: Sequence[float]) -> Row:
    if len(set(rows)) == 1:
        return rows[0]
    mafia, dead = (
        sum(share * weight for share, weight in zip(column, weights, strict=True))
        for column in zip(*rows, strict=True)
    )
    return Row(_shown(mafia / 1000), _shown(dead / 1000))


def _shown(chance: float) -> Shown:
    permille = round(1000 * chance, 9)  # sums of floats miss 0 and 1000 by a hair
    if 0 < permille < 1:
        return BARELY
    return NEARLY if 999 < permille < 1000 else int(permille + 0.5)


class _Cascade:
    def __init__(self, state: State) -> None:
        self.state = state
        self.flips_left = _MOST_FLIPS

    def endings(self, seat: int) -> Iterator[tuple[float, Worlds]]:
        """Each way that a lynch and its cascade can go, with its chance."""
        worlds = self.state.worlds
        if self.state.setup.lynch_proves_alive:
            worlds = where_alive(worlds, seat)
        if worlds.classes:
            yield from self._flipping(worlds, seat, 1, is_first=True)

    def _flipping(
        self, worlds: Worlds, seat: int | None, chance: float, is_first: bool = False
    ) -> Iterator[tuple[float, Worlds]]:
        if seat is None:
            yield chance, worlds
            return
        roles = {role: count for role, count in worlds.roles_of(seat).items() if count}
        self.flips_left -= len(roles)
        if self.flips_left < 0 and not is_first:
            roles = {max(roles, key=roles.__getitem__): 1}
        total = sum(roles.values())
        for role, count in roles.items():
            after = after_going_out(self.state.setup, worlds, self.state.standing, seat, role)
            yield from self._flipping(after, after.first_dead_everywhere(), chance * count / total)


@dataclass
class _Tally:
    chance: float = 0
    others: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    winners: set[str | None] = field(default_factory=set)

    def add(self, chance: float, others: set[int], winner: str | None) -> None:
        self.chance += chance
        self.winners.add(winner)
        for seat in others:
            self.others[seat] += chance

    def fate(self, side: str) -> Fate:
        others = {seat: _shown(self.others[seat] / self.chance) for seat in sorted(self.others)}
        winner = next(iter(self.winners)) if len(self.winners) == 1 else None
        return Fate(side, _shown(self.chance), others, winner)
