"""Counting a day's votes. The screen and the hammer both come from one `Count`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

NO_LYNCH = -1
"""The candidate that is no seat."""


def majority(living: int) -> int:
    return living // 2 + 1


@dataclass(frozen=True)
class Thresholds:
    majority: int
    at_deadline: int
    has_hammer: bool = True  # without one, a majority means nothing and no vote ends the day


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

    @classmethod
    def of(cls, wagons: Iterable[Wagon], living: Collection[int], needs: Thresholds) -> "Count":
        """Take up an earlier count. Votes by and on those who are out disappear."""
        count = cls(tuple(wagons), tuple(sorted(living)), needs)
        for voter, candidate in count.votes.items():
            if voter not in living or (candidate != NO_LYNCH and candidate not in living):
                count = count.after(voter, None)
        return count

    def after(self, voter: int, candidate: int | None) -> "Count":
        old = self.votes.get(voter)
        if old == candidate:
            return self
        voters = {wagon.candidate: wagon.voters for wagon in self.wagons}
        # A wagon that changes goes behind all others of its new size.
        if old is not None:
            voters[old] = tuple(other for other in voters.pop(old) if other != voter)
        if candidate is not None:
            voters[candidate] = (*voters.pop(candidate, ()), voter)
        wagons = [Wagon(*wagon) for wagon in voters.items() if wagon[1]]
        return replace(self, wagons=tuple(sorted(wagons, key=lambda w: -len(w.voters))))

    @property
    def votes(self) -> dict[int, int]:
        return {voter: wagon.candidate for wagon in self.wagons for voter in wagon.voters}

    @property
    def hammered(self) -> int | None:
        if not self.thresholds.has_hammer:
            return None
        return self._leader_with(self.thresholds.majority)

    @property
    def chosen_at_deadline(self) -> int | None:
        return self._leader_with(self.thresholds.at_deadline)

    def votes_for(self, candidate: int) -> int:
        return next((len(w.voters) for w in self.wagons if w.candidate == candidate), 0)

    def needed(self, candidate: int) -> int:
        return max(0, self.thresholds.majority - self.votes_for(candidate))

    def to_hammer(self, candidate: int) -> int | None:
        return self.needed(candidate) if self.thresholds.has_hammer else None

    def would_hammer(self, voter: int, candidate: int) -> bool:
        return self.after(voter, candidate).hammered is not None

    def _leader_with(self, votes: int) -> int | None:
        if self.wagons and len(self.wagons[0].voters) >= votes:
            return self.wagons[0].candidate
        return None
