"""Counting a day's votes. The screen and the hammer both come from `count_votes`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

NO_LYNCH = -1
"""The candidate that is no seat."""

Ballot = tuple[int, int | None]
"""A voter, and their candidate from then on. None is an unvote."""


def majority(living: int) -> int:
    return living // 2 + 1


@dataclass(frozen=True)
class Thresholds:
    majority: int
    at_deadline: int


@dataclass(frozen=True)
class Wagon:
    candidate: int
    voters: tuple[int, ...]


@dataclass(frozen=True)
class Count:
    """The wagons run from most votes to fewest, and then from longest held to newest."""

    wagons: tuple[Wagon, ...]
    living: tuple[int, ...]
    thresholds: Thresholds

    @property
    def votes(self) -> dict[int, int]:
        return {voter: wagon.candidate for wagon in self.wagons for voter in wagon.voters}

    @property
    def hammered(self) -> int | None:
        return self._leader_with(self.thresholds.majority)

    @property
    def chosen_at_deadline(self) -> int | None:
        return self._leader_with(self.thresholds.at_deadline)

    def votes_for(self, candidate: int) -> int:
        return next((len(w.voters) for w in self.wagons if w.candidate == candidate), 0)

    def needed(self, candidate: int) -> int:
        return max(0, self.thresholds.majority - self.votes_for(candidate))

    def would_hammer(self, voter: int, candidate: int) -> bool:
        return self.votes.get(voter) != candidate and self.needed(candidate) == 1

    def _leader_with(self, votes: int) -> int | None:
        if self.wagons and len(self.wagons[0].voters) >= votes:
            return self.wagons[0].candidate
        return None


def count_votes(
    ballots: Iterable[Ballot], living: Collection[int], thresholds: Thresholds
) -> Count:
    """Count ballots in the order cast. Votes by and on those who are out disappear."""
    standing: dict[int, int] = {}
    last_changed: dict[int | None, int] = {}
    for moment, (voter, candidate) in enumerate(ballots):
        if voter not in living or standing.get(voter) == candidate:
            continue
        last_changed[standing.pop(voter, None)] = moment
        if candidate is not None and (candidate == NO_LYNCH or candidate in living):
            standing[voter] = candidate
            last_changed[candidate] = moment
    voters: dict[int, list[int]] = {}
    for voter, candidate in standing.items():
        voters.setdefault(candidate, []).append(voter)
    order = sorted(voters, key=lambda c: (-len(voters[c]), last_changed[c]))
    return Count(tuple(Wagon(c, tuple(voters[c])) for c in order), tuple(sorted(living)), thresholds)
