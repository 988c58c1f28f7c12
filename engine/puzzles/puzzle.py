"""A puzzle, and the figures that explain its answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.puzzles.levels import Level
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.check import rows_at_misfit
from engine.superposition.claims.history import Cell, History, Row, Shown
from engine.superposition.claims.playback import state_after
from engine.superposition.claims.story import Answer, Story
from engine.superposition.forms import KILL


class Sum(NamedTuple):
    """With one mafia, a player is dead in just the worlds where one of their attackers is it."""

    seat: int
    attackers: dict[int, Shown]  # each one's chance of being mafia
    dead: Shown  # what the scoreboard says

    @property
    def total(self) -> Shown:
        return sum(self.attackers.values())


@dataclass(frozen=True)
class Puzzle:
    level: Level
    history: History
    claims: Story
    lie: Cell
    truth: Answer  # what belongs in that cell

    @property
    def liar(self) -> int:
        return self.lie.seat

    @property
    def claimed(self) -> Answer:
        return self.claims.answers[self.lie]

    @property
    def target(self) -> int:
        """Whom the lie names. Their row is the clue."""
        return self.claimed.targets[0]

    @cached_property
    def true_story(self) -> Story:
        return self.claims.with_answers({self.lie: self.truth})

    @property
    def cover(self) -> list[int]:
        """The others, still in, who give the same question the same target on that night."""
        _, night, key = self.lie
        return [
            seat
            for seat in self.history.living()
            if seat != self.liar
            and self.target in self.claims.answers[Cell(seat, night, key)].targets
        ]

    @cached_property
    def claimed_rows(self) -> list[Row]:
        """What the claims make of the morning after the lie. Empty unless it shows up there."""
        return rows_at_misfit(self._until_that_morning, self.claims) or []

    @cached_property
    def true_rows(self) -> list[Row]:
        state = state_after(self._until_that_morning, self.true_story)
        assert state is not None
        return rows_in(state.worlds)

    @property
    def _until_that_morning(self) -> History:
        return self.history.until(self.history.nights[self.lie.night] + 1)

    def sum_for(self, seat: int, story: Story) -> Sum:
        """Only for a level that `is_by_sums`."""
        rows = self.true_rows
        attackers = {
            cell.seat: rows[cell.seat].mafia
            for cell, answer in story.answers.items()
            if cell.key == KILL and seat in answer.targets
        }
        return Sum(seat, attackers, rows[seat].dead)
