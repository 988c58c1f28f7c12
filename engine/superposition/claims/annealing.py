"""Filling many blanks: start at random, and keep changes that bring the scoreboard nearer.

Each attempt settles one night after another. Failing to find a story proves nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from random import Random
from typing import NamedTuple

from engine.superposition.claims.answers import Misfit
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.budget import Budget
from engine.superposition.claims.history import Cell, Row
from engine.superposition.claims.lines import Yardstick, pinned
from engine.superposition.claims.listing import Blanks
from engine.superposition.claims.playback import Playback, can_matter
from engine.superposition.claims.script import Script
from engine.superposition.claims.story import Answer
from engine.superposition.role_keys import MAFIA
from engine.superposition.worlds import Worlds

_TRIES_PER_BLANK = 40
_LEAST_ATTEMPTS = 4
_HEAT = 0.15  # at first, a change that is worse by about this share is often kept
_WRONGLY_OUT = 300  # in thousandths, as distances are
_MAFIA_RESULTS_KEPT = 0.5  # most true results say town


class Attempt(NamedTuple):
    script: Script
    worlds: Worlds  # after the last event, with the real flips forced on it
    rows: Sequence[Row]  # on the last morning
    distance: float  # from all the scoreboards


class _Played(NamedTuple):
    distance: float
    worlds: Worlds
    rows: Sequence[Row] = ()


class Annealing:
    def __init__(
        self,
        playback: Playback,
        blanks: Blanks,
        odds: Mapping[tuple[int, int], Row],
        budget: Budget,
    ) -> None:
        history = playback.history
        self._playback = playback
        self._blanks = blanks
        self._budget = budget
        self._rng = Random(0)
        self._yardsticks = {
            place: Yardstick(history, night, pinned(history, night, odds))
            for night, place in enumerate(history.nights)
        }
        ends = sorted({0, *(place + 1 for place in history.nights), playback.end})
        self._stages = [range(start, end) for start, end in pairwise(ends)]
        self._cells = [
            [cell for place in stage for cell in blanks.by_event[place]] for stage in self._stages
        ]
        events = sum(len(s) * len(c) for s, c in zip(self._stages, self._cells, strict=True))
        affordable = budget.events // (_LEAST_ATTEMPTS * max(events, 1))
        self._tries = min(_TRIES_PER_BLANK, affordable)

    def attempts(self) -> Iterator[Attempt]:
        """Until the budget is spent, and at least one is made."""
        while True:
            if attempt := self._attempt():
                yield attempt
            if self._budget.events <= 0 or not any(self._cells):
                return

    def _attempt(self) -> Attempt | None:
        script = self._blanks.script
        worlds = self._playback.start.worlds
        rows: Sequence[Row] = ()
        distance = 0.0
        for stage, blank in zip(self._stages, self._cells, strict=True):
            cells = [cell for cell in blank if can_matter(cell, worlds)]
            script, played = self._settle(worlds, stage, script, cells)
            if played.distance == inf:
                return None
            worlds = played.worlds
            rows = played.rows or rows
            distance += played.distance
        return Attempt(script, worlds, rows, distance)

    def _settle(
        self, worlds: Worlds, stage: range, script: Script, cells: Sequence[Cell]
    ) -> tuple[Script, _Played]:
        rng = self._rng
        options = {cell: self._blanks.options(cell, script) for cell in cells}
        for cell in cells:
            script = script.with_answer(cell, self._any_of(options[cell]))
        played = self._play(worlds, stage, script)
        best = script, played
        tries = self._tries * len(cells)
        for left in range(tries, 0, -1):
            if not played.distance or self._budget.events <= 0:
                break
            cell = rng.choice(cells)
            changed = script.with_answer(cell, self._any_of(options[cell]))
            tried = self._play(worlds, stage, changed)
            slack = 1 + _HEAT * left / tries * rng.expovariate(1)
            if tried.distance <= played.distance * slack:
                script = changed
                played = tried
                if played.distance < best[1].distance:
                    best = script, played
        return best

    def _any_of(self, options: Sequence[Answer]) -> Answer:
        while True:
            answer = self._rng.choice(options)
            if answer.result != MAFIA or self._rng.random() < _MAFIA_RESULTS_KEPT:
                return answer

    def _play(self, worlds: Worlds, stage: range, script: Script) -> _Played:
        """As `Playback.step` does, but the real flips are forced, and what they strain counts."""
        playback = self._playback
        self._budget.events -= len(stage)
        distance = 0.0
        rows: Sequence[Row] = ()
        for place in stage:
            event = playback.history.events[place]
            standing = playback.standing(script, place)
            played = playback.before_flips(worlds, place, script, standing)
            if isinstance(played, Misfit):
                return _Played(inf, worlds)
            worlds = played
            for seat in event.flips:
                if seat != event.player:
                    alive = worlds.count(worlds.all & ~worlds.dead[seat])
                    distance += 1000 * alive / worlds.count(worlds.all)
                if not (flipped := playback.flip(worlds, place, seat, standing)):
                    return _Played(inf, worlds)
                worlds = flipped
            if worlds.first_dead_everywhere() is not None:
                distance += _WRONGLY_OUT
            if place in self._yardsticks:
                rows = rows_in(worlds)
                distance += self._yardsticks[place].distance(rows)
        return _Played(distance, worlds, rows)
