"""Which seat has which line of a scoreboard: where that is known, and where it is a guess."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from engine.superposition.claims.history import History, Row
from engine.superposition.role_keys import rank_of

Pins = dict[int, int]
"""For some seats, the place of their line in one morning's scoreboard."""


def pinned(history: History, night: int, odds: Mapping[tuple[int, int], Row]) -> Pins:
    """By public facts, and then by `odds`, where the scoreboard still has such a line."""
    lines = history.scoreboard(night)
    pins = {
        seat: place
        for place, line in enumerate(lines)
        if (seat := history.seat_of(line)) is not None
    }
    out = history.flipped(history.nights[night] + 1)
    wanted = {seat: Row(1000 if rank_of(role) else 0, 1000) for seat, role in out.items()}
    wanted |= {seat: row for (seat, on), row in odds.items() if on == night and seat not in out}
    for seat in history.seats:
        if seat not in wanted and (number := _number_of(history, seat, odds)) is not None:
            wanted[seat] = next(line.row for line in lines if line.number == number)
    for seat, row in wanted.items():
        free = (place for place in range(len(lines)) if place not in pins.values())
        found = next((place for place in free if lines[place].row == row), None)
        if seat not in pins and found is not None:
            pins[seat] = found
    return pins


def _number_of(history: History, seat: int, odds: Mapping[tuple[int, int], Row]) -> int | None:
    """On a numbered scoreboard, odds that only one row had give the seat's row for good."""
    for night in range(len(history.nights)):
        same = [line for line in history.scoreboard(night) if line.row == odds.get((seat, night))]
        if len(same) == 1:
            return same[0].number
    return None


class Yardstick:
    """How far a story's rows are from a scoreboard, in thousandths. It is quick, and rough."""

    def __init__(self, history: History, night: int, pins: Pins) -> None:
        shown = [line.row for line in history.scoreboard(night)]
        self._pinned = [(seat, shown[place]) for seat, place in pins.items()]
        self._free = [seat for seat in history.seats if seat not in pins]
        self._profile = _profile([row for at, row in enumerate(shown) if at not in pins.values()])

    def distance(self, rows: Sequence[Row]) -> float:
        profile = _profile([rows[seat] for seat in self._free])
        apart = sum(abs(ours - real) for ours, real in zip(profile, self._profile, strict=True))
        return apart + 2 * sum(_gap(rows[seat], row) for seat, row in self._pinned)


def _profile(rows: Sequence[Row]) -> list[float]:
    """What a shuffle leaves of some rows. The third part ties each row's two odds together."""
    return [
        *sorted([2 * mafia for mafia, _ in rows]),
        *sorted([dead for _, dead in rows]),
        *sorted([mafia + dead for mafia, dead in rows]),
    ]


def _gap(one: Row, other: Row) -> float:
    return 2 * abs(one.mafia - other.mafia) + abs(one.dead - other.dead)


def nearest_lines(rows: Sequence[Row], shown: Sequence[Row], pins: Pins) -> list[int]:
    """Give each seat a line of its own, swapping pairs while that brings them nearer."""
    seats = sorted(set(range(len(rows))) - pins.keys(), key=lambda seat: rows[seat][::-1])
    places = sorted(set(range(len(rows))) - set(pins.values()), key=lambda at: shown[at][::-1])
    line = pins | dict(zip(seats, places, strict=True))

    def cost(seat: int, place: int) -> float:
        return _gap(rows[seat], shown[place]) ** 2

    is_improving = True
    while is_improving:
        is_improving = False
        for one, other in combinations(seats, 2):
            kept = cost(one, line[one]) + cost(other, line[other])
            if cost(one, line[other]) + cost(other, line[one]) < kept:
                line |= {one: line[other], other: line[one]}
                is_improving = True
    return [line[seat] for seat in range(len(rows))]
