"""Trying out answers one event at a time, under a budget. Unlike the board, it allows blanks."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from engine.superposition.claims.answers import Misfit
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.history import History, Row
from engine.superposition.claims.playback import Playback
from engine.superposition.claims.script import Script
from engine.superposition.setup import NAMED
from engine.superposition.worlds import Worlds

# The work of a night is one for each player, and one more each for this many cohorts.
_COHORTS_PER_WORK = 8000


class Morning(NamedTuple):
    """How a night turns out under some answers."""

    script: Script
    worlds: Worlds | None  # None if it can't end with the flips that it really had
    gap: float  # from the real scoreboard, in thousandths


class Trials:
    def __init__(self, history: History, budget: int) -> None:
        self.history = history
        self.work_left = budget
        # A paradox needs every kill to show, so the caller leaves that night's kills out.
        events = [replace(event, paradox=None) for event in history.events]
        self._playback = Playback(replace(history, events=events))
        self.start = self._playback.start.worlds
        self.cost = self.start.players * (1 + self.start.grid.size // _COHORTS_PER_WORK)

    def spend(self) -> bool:
        """Pay for one trial, if there is enough left."""
        if self.work_left < self.cost:
            return False
        self.work_left -= self.cost
        return True

    def after(self, worlds: Worlds, place: int, script: Script) -> Worlds | None:
        """A blank does nothing, so the real flips are made whether or not they follow."""
        standing = self._playback.standing(script, place)
        played = self._playback.before_flips(worlds, place, script, standing)
        if isinstance(played, Misfit):
            return None
        for seat in self.history.events[place].flips:
            flipped = self._playback.flip(played, place, seat, standing)
            if flipped is None:
                return None
            played = flipped
        return played if played.classes else None

    def traces(self, worlds: Worlds, place: int, script: Script) -> list[Row] | None:
        """The rows before an event's flips, which decide who goes out, and then those after."""
        standing = self._playback.standing(script, place)
        before = self._playback.before_flips(worlds, place, script, standing)
        after = self.after(worlds, place, script)
        return None if isinstance(before, Misfit) or not after else rows_in(before) + rows_in(after)

    def morning(self, dusk: Worlds, night: int, script: Script, known: dict[int, Row]) -> Morning:
        """`known` has the rows whose seats are known, besides any that the scoreboard names."""
        worlds = self.after(dusk, self.history.nights[night], script)
        if worlds is None:
            return Morning(script, None, inf)
        rows = rows_in(worlds)
        shown = [line.row for line in self.history.scoreboard(night)]
        gap = gap_between([rows[seat] for seat in known], list(known.values()))
        if self.history.setup.scoreboard == NAMED:
            return Morning(script, worlds, gap + gap_between(rows, shown))
        return Morning(script, worlds, gap + gap_between(_by_size(rows), _by_size(shown)))


def gap_between(rows: Sequence[Row], others: Sequence[Row]) -> float:
    return sum(
        abs(row.mafia - other.mafia) + abs(row.dead - other.dead)
        for row, other in zip(rows, others, strict=True)
    )


def _by_size(rows: Sequence[Row]) -> list[Row]:
    """Each column is sorted by itself, so that a small error can't pair up distant rows."""
    return list(map(Row, sorted(row.mafia for row in rows), sorted(row.dead for row in rows)))
