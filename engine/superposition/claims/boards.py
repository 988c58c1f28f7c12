"""Holding the worlds of a story against the scoreboards that were shown."""

from collections import Counter
from collections.abc import Sequence

from engine.superposition.claims.history import History, Row, Shown, shown_share
from engine.superposition.setup import NUMBERED
from engine.superposition.worlds import Worlds

Cells = tuple[Shown, Shown, Shown | None]
"""A seat's mafia and dead odds, and its town odds where the scoreboard has them."""

Mornings = tuple[Sequence[Cells], ...]
"""By night, and then by seat."""


class Boards:
    def __init__(self, history: History) -> None:
        self._is_numbered = history.setup.scoreboard == NUMBERED
        self._order = list(history.seats)  # in which rows are counted
        self._has_town = []
        self._shown = []
        self._labelled = []
        self._named = []
        trails: dict[int | None, tuple[Cells, ...]] = {}
        for night in range(len(history.nights)):
            lines = history.scoreboard(night)
            has_town = all(line.town is not None for line in lines)
            labelled = Counter[tuple[int | None, tuple[Cells, ...]]]()
            for line in lines:
                cells = (*line.row, line.town if has_town else None)
                earlier = trails.get(line.number, ()) if self._is_numbered else ()
                trails[line.number] = (*earlier, cells)
                labelled[history.seat_of(line), trails[line.number]] += 1
            self._has_town.append(has_town)
            self._shown.append({trail[-1] for _, trail in labelled})
            self._labelled.append(labelled)
            self._named.append({seat for seat, _ in labelled})

    def matched(self, worlds: Worlds, earlier: Mornings) -> Mornings | None:
        """Add the next morning, if the worlds give its scoreboard."""
        night = len(earlier)
        left = worlds.all
        total = worlds.count(left)
        by_seat = {}
        for seat in self._order:
            mafia = worlds.count_mafia(seat, left)
            dead = total if seat in worlds.flipped else worlds.count(worlds.dead[seat])
            town = shown_share(total - mafia, total) if self._has_town[night] else None
            by_seat[seat] = shown_share(mafia, total), shown_share(dead, total), town
            if by_seat[seat] not in self._shown[night]:
                # The next story is much like this one, so it will likely fail on the same seat.
                self._order.remove(seat)
                self._order.insert(0, seat)
                return None
        today = [by_seat[seat] for seat in range(worlds.players)]
        mornings = (*earlier, today)
        # A number follows one seat through the game, so it is matched on all its mornings.
        trails = zip(*(mornings if self._is_numbered else [today]), strict=True)
        named = self._named[night]
        labelled = Counter(
            (seat if seat in named else None, trail) for seat, trail in enumerate(trails)
        )
        return mornings if labelled == self._labelled[night] else None


def rows_in(worlds: Worlds) -> list[Row]:
    """By seat, as a scoreboard would show them."""
    left = worlds.all
    total = worlds.count(left)
    return [
        Row(
            shown_share(worlds.count_mafia(seat, left), total),
            1000 if seat in worlds.flipped else shown_share(worlds.count(dead), total),
        )
        for seat, dead in enumerate(worlds.dead)
    ]
