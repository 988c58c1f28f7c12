"""Who is which row? Each name's odds, under a story's assumptions."""

from collections.abc import Iterable, Sequence

from engine.superposition.claims.answers import NameOdds
from engine.superposition.claims.budget import DEFAULT_BUDGET
from engine.superposition.claims.history import History, Row
from engine.superposition.claims.lines import Pins, nearest_lines, pinned
from engine.superposition.claims.playback import check_size
from engine.superposition.claims.search import candidates
from engine.superposition.claims.story import Story


def name_odds(history: History, story: Story, budget: int = DEFAULT_BUDGET) -> NameOdds:
    """On the latest morning: there must have been one. Raises TooLarge.

    An estimate is a weighted mean of the real lines, as the stories nearest to the scoreboards
    would hand them out. So even a story that doesn't fit gets one.
    """
    check_size(history)
    night = len(history.nights) - 1
    shown = [line.row for line in history.scoreboard(night)]
    public = pinned(history, night, {})
    if _leaves_no_choice(public, shown):
        return _exactly(_evenly(public, shown), shown, public)
    if set(history.seats) - public.keys() <= set(_unmentioned(history, story)):
        return _roughly(_evenly(public, shown), shown, public)
    found = candidates(history, story, budget)
    if found.are_all_that_fit and len({tuple(each.rows) for each in found.attempts}) == 1:
        return _exactly(found.attempts[0].rows, shown, public)
    pins = public if found.are_all_that_fit else pinned(history, night, story.odds)
    rows = _evenly(pins, shown)
    if _leaves_no_choice(pins, shown) and not found.is_refuted:
        return _exactly(rows, shown, pins)
    if found.attempts:
        dealt = [nearest_lines(each.rows, shown, pins) for each in found.attempts]
        rows = [
            _mean([shown[lines[seat]] for lines in dealt], found.weights) for seat in history.seats
        ]
        # Nothing tells these seats apart, so any difference between them is the search's noise.
        alike = [seat for seat in _unmentioned(history, story) if seat not in pins]
        rows = _levelled(rows, alike)
    return _roughly(rows, shown, pins)


def _leaves_no_choice(pins: Pins, shown: Sequence[Row]) -> bool:
    return len(set(_free(pins, shown))) <= 1


def _free(pins: Pins, shown: Sequence[Row]) -> list[Row]:
    return [row for place, row in enumerate(shown) if place not in pins.values()]


def _evenly(pins: Pins, shown: Sequence[Row]) -> list[Row]:
    """Each seat with no pin gets the mean of the lines that are left."""
    free = _free(pins, shown)
    rest = free[0] if len(set(free)) == 1 else _mean(free, [1 / len(free) for _ in free])
    return [shown[pins[seat]] if seat in pins else rest for seat in range(len(shown))]


def _exactly(rows: Sequence[Row], shown: Sequence[Row], pins: Pins) -> NameOdds:
    return NameOdds(True, rows, nearest_lines(rows, shown, pins))


def _roughly(rows: Sequence[Row], shown: Sequence[Row], pins: Pins) -> NameOdds:
    rows = [shown[pins[seat]] if seat in pins else _rounded(row) for seat, row in enumerate(rows)]
    return NameOdds(False, rows, nearest_lines(rows, shown, pins))


def _unmentioned(history: History, story: Story) -> list[int]:
    named = {seat for cell, said in story.answers.items() for seat in (cell.seat, *said.targets)}
    named |= {seat for seat, _ in story.odds}
    return [seat for seat in history.living() if seat not in named]


def _levelled(rows: Sequence[Row], seats: Sequence[int]) -> list[Row]:
    level = _mean([rows[seat] for seat in seats], [1 / len(seats) for _ in seats])
    return [level if seat in seats else row for seat, row in enumerate(rows)]


def _mean(rows: Iterable[Row], weights: Sequence[float]) -> Row:
    weighed = list(zip(rows, weights, strict=True))
    return Row(
        sum(row.mafia * weight for row, weight in weighed),
        sum(row.dead * weight for row, weight in weighed),
    )


def _rounded(row: Row) -> Row:
    return Row(round(row.mafia), round(row.dead))
