"""What Sharp claims: the truth until it is probably mafia, and then the lie that shows least."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from engine.contract import SeatView
from engine.superposition import bots
from engine.superposition.claims.history import Cell, History
from engine.superposition.claims.story import Answer, Claim, story_of
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP, MAFIA
from engine.superposition.sharp.reading import BUDGET, Reading, read
from engine.superposition.sharp.trials import Trials, gap_between


def claim(view: SeatView, history: History, claims: Sequence[Claim], truth: Claim) -> Claim:
    told = _with_any_lie(view, history, claims, truth)
    # Where everyone claims, the board would expose false odds. It then gives none even when it is
    # honest, or leaving them out would mark it as a liar.
    is_watched = truth.nights > 1 and not _has_cover(view, claims, truth.nights)
    return replace(told, odds=None) if is_watched else told


def _with_any_lie(view: SeatView, history: History, claims: Sequence[Claim], truth: Claim) -> Claim:
    # A changed story is the easiest lie to catch, so what it has said stands.
    earlier = story_of(each for each in claims if each.seat == view.seat).answers
    said = {cell: answer for cell, answer in earlier.items() if cell.key in (COP, KILL)}
    told = replace(truth, answers={**truth.answers, **said})
    if not bots.is_lying(view):
        return told
    reading = read(view, history, claims, BUDGET // 2)
    if reading is None:
        return bots.claim(view, history, truth)
    has_cover = _has_cover(view, claims, truth.nights)
    if not any(cell.night == truth.nights - 1 for cell in said):
        gap, lie = _faintest_lie(history, reading, truth)
        if gap == 0 or has_cover:
            told = replace(told, answers={**told.answers, **lie})
    return replace(told, odds=bots.claim(view, history, truth).odds)


def _has_cover(view: SeatView, claims: Sequence[Claim], nights: int) -> bool:
    """Whether someone let yesterday pass with no claim, which leaves blanks to hide behind."""
    talkers = {claim.seat for claim in claims if claim.nights >= nights - 1}
    return nights > 1 and not talkers.issuperset(set(view.living) - {view.seat})


def _faintest_lie(
    history: History, reading: Reading, truth: Claim
) -> tuple[float, dict[Cell, Answer]]:
    """The change to last night that moves the scoreboard least, and how far it moves it."""
    trials = Trials(history, BUDGET // 4)  # each trial plays the night twice
    place = history.nights[-1]
    honest = trials.traces(reading.dusk, place, reading.script)
    assert honest is not None  # the reading has played this night
    least = inf
    lie = {}
    for cell, answer in _lies(history, reading, truth):
        if least == 0 or not trials.spend():
            break
        traces = trials.traces(reading.dusk, place, reading.script.with_answer(cell, answer))
        if traces and (gap := gap_between(traces, honest)) < least:
            least = gap
            lie = {cell: answer}
    return least, lie


def _lies(history: History, reading: Reading, truth: Claim) -> Iterator[tuple[Cell, Answer]]:
    """To frame someone is best, and then to hide its victim. The most suspected come first."""
    others = [seat for seat in reading.worlds.living if seat != truth.seat]
    others.sort(key=lambda seat: -reading.worlds.table.mafia[seat])
    for key, result in ((COP, MAFIA), (KILL, None)):
        cell = Cell(truth.seat, truth.nights - 1, key)
        if cell in history.asks:
            answers = (Answer((seat,), result) for seat in others)
            yield from ((cell, answer) for answer in answers if answer != truth.answers[cell])
