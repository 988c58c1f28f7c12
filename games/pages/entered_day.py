"""The votes that have been entered for a day, and what they come to."""

from functools import cached_property

from engine.voting import NO_LYNCH, Count
from games.models import Seat
from games.reads.entered_votes import digest_of_votes, entered_count
from games.reads.loaded import LoadedGame


class EnteredDay:
    def __init__(self, loaded: LoadedGame) -> None:
        self._loaded = loaded

    @cached_property
    def count(self) -> Count:
        return entered_count(self._loaded)

    @cached_property
    def voters(self) -> list[Seat]:
        return self._loaded.living

    @property
    def rows(self) -> list[tuple[Seat, int | None, Seat | None]]:
        """Each voter and their candidate, and then the candidate's seat if it has one."""
        votes = self.count.votes
        seats = {voter: self._loaded.seats.get(candidate) for voter, candidate in votes.items()}
        return [(seat, votes.get(seat.number), seats.get(seat.number)) for seat in self.voters]

    @property
    def not_voting(self) -> list[int]:
        return [seat.number for seat in self.voters if seat.number not in self.count.votes]

    @property
    def is_tied(self) -> bool:
        sizes = [len(wagon.voters) for wagon in self.count.wagons[:2]]
        return len(sizes) == 2 and sizes[0] == sizes[1]

    @property
    def chosen(self) -> int | None:
        """A count doesn't say who has held a tie the longest, so that is left to the mod."""
        return None if self.is_tied else self.count.chosen_at_deadline

    @property
    def chooses_no_lynch(self) -> bool:
        return self.chosen == NO_LYNCH

    @property
    def digest(self) -> str:
        return digest_of_votes(self._loaded)

    @property
    def example(self) -> str:
        names = [seat.name for seat in self._loaded.living]
        return f"{names[-1]} (2): {', '.join(names[:2])}"
