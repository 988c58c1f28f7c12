"""Trying every way to fill a story's blanks, where there are few enough."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod

from engine.superposition.claims.answers import Misfit
from engine.superposition.claims.budget import Budget
from engine.superposition.claims.history import Cell
from engine.superposition.claims.playback import Playback, Position, can_matter
from engine.superposition.claims.script import Script
from engine.superposition.claims.story import Answer, Story, barred, possible_answers


class Blanks:
    """A story's blanks, by the first event that each can alter."""

    def __init__(self, playback: Playback, story: Story) -> None:
        self._asks = playback.history.asks
        cells = story.blanks(playback.history)
        stand_ins = {cell: next(possible_answers(self._asks[cell])) for cell in cells}
        self.script = Script.of(playback.history, {**story.answers, **stand_ins})
        self.by_event: dict[int | None, list[Cell]] = defaultdict(list)
        for cell in cells:
            self.by_event[playback.first_effect(cell)].append(cell)

    def options(self, cell: Cell, script: Script) -> list[Answer]:
        beside = (cell._replace(night=cell.night + step) for step in (-1, 1))
        answers = {other: answer for other in beside if (answer := script.answer(other))}
        not_again = set(barred(answers, cell))
        return [
            answer
            for answer in possible_answers(self._asks[cell])
            if not_again.isdisjoint(answer.targets)
        ]


class Listing:
    """Each completion that fits, with where it ends. A blank that can't matter gets one answer."""

    def __init__(self, playback: Playback, blanks: Blanks, budget: Budget) -> None:
        self._playback = playback
        self._blanks = blanks
        self._budget = budget
        self.missed_none = True  # it means something once the last completion has been taken

    def __iter__(self) -> Iterator[tuple[Script, Position]]:
        return self._from(self._playback.start, 0, self._blanks.script)

    def _from(
        self, position: Position, place: int, script: Script
    ) -> Iterator[tuple[Script, Position]]:
        if place == self._playback.end:
            yield script, position
            return
        cells = [cell for cell in self._blanks.by_event[place] if can_matter(cell, position.worlds)]
        options = [self._blanks.options(cell, script) for cell in cells]
        ways = prod(map(len, options))
        # Half is kept for the other ways to search. An event with no blank is always played.
        if cells and ways > self._budget.events // 2:
            self.missed_none = False
            return
        self._budget.events -= ways
        for answers in product(*options):
            filled = script
            for cell, answer in zip(cells, answers, strict=True):
                filled = filled.with_answer(cell, answer)
            after = self._playback.step(position, place, filled)
            if isinstance(after, Misfit):
                continue
            if cells and self._budget.events <= 0:
                self.missed_none = False
                return
            yield from self._from(after, place + 1, filled)
