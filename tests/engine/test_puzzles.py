from collections import Counter
from datetime import date, timedelta
from functools import cache

import pytest

from engine.odds import odds
from engine.puzzles import making
from engine.puzzles.levels import LADDER, NAMES, WEEK
from engine.superposition.claims.check import check
from engine.superposition.claims.history import Cell, shown
from engine.superposition.claims.story import possible_answers
from tests.engine.reference import Reference

MONDAY = date(2027, 1, 4)
daily = cache(making.daily)


def days(count):
    return [MONDAY + timedelta(later) for later in range(count)]


class Misfit(Exception):
    pass


def fits_by_listing(puzzle, answers):
    """Every world is listed, by code that the engine doesn't share."""
    level = puzzle.level
    game = Reference(NAMES[: level.players], level.mafia, level.cops, {})
    try:
        for place, event in enumerate(puzzle.history.events):
            play_by_listing(game, event, answers, night=place // 2)
    except Misfit:
        return False
    return True


def play_by_listing(game, event, answers, night):
    def allowed(outcome, possible):
        if outcome not in possible:
            raise Misfit
        return outcome

    def role(name, possible):
        return allowed(event.flips.get(NAMES.index(name)), possible)

    def result(name, possible):
        return allowed(answers[Cell(NAMES.index(name), night, "cop")].result, possible)

    def chosen(key):
        return {
            NAMES[cell.seat]: NAMES[answer.targets[0]]
            for cell, answer in answers.items()
            if (cell.night, cell.key) == (night, key) and answer.targets
        }

    if event.kind == "lynch":
        game.lynch(NAMES[event.player], role)
        return
    step = game.night({"kills": chosen("kill"), "investigations": chosen("cop")}, result, role)
    rows = [
        tuple(shown(odds(int(counts[key]), int(step["worlds"]))) for key in ("mafia", "dead"))
        for counts in step["players"].values()
    ]
    real = [line.row for line in event.scoreboard]
    if (sorted(rows) != sorted(real)) if event.scoreboard[0].seat is None else (rows != real):
        raise Misfit


def repairs_by_listing(puzzle):
    return [
        (cell, answer)
        for cell, ask in puzzle.history.asks.items()
        for answer in possible_answers(ask)
        if fits_by_listing(puzzle, {**puzzle.claims.answers, cell: answer})
    ]


def liars_by_sums(puzzle):
    """As a player would: from the figures shown, allowing each its rounding."""
    rows = [line.row for line in puzzle.history.scoreboard(0)]
    seats = range(len(rows))
    kills = [puzzle.claims.answers[Cell(seat, 0, "kill")].targets[0] for seat in seats]

    def adds_up(kills):
        sums = [sum(rows[seat].mafia for seat in seats if kills[seat] == dead) for dead in seats]
        return all(
            abs(total - row.dead) <= len(rows) for total, row in zip(sums, rows, strict=True)
        )

    assert not adds_up(kills)
    return {
        seat
        for seat in seats
        for target in seats
        if adds_up([*kills[:seat], target, *kills[seat + 1 :]])
    }


def assert_one_answer(puzzle):
    assert check(puzzle.history, puzzle.claims).suspects == [puzzle.liar]
    assert puzzle.liar in puzzle.history.living()
    assert fits_by_listing(puzzle, puzzle.true_story.answers)
    assert not fits_by_listing(puzzle, puzzle.claims.answers)
    if puzzle.level.is_by_sums:
        assert liars_by_sums(puzzle) == {puzzle.liar}


@pytest.mark.parametrize("day", days(7), ids=str)
def test_each_day_of_a_week_has_one_answer(day):
    assert_one_answer(daily(day))


@pytest.mark.parametrize("key", LADDER)
def test_each_step_of_the_lesson_has_one_answer(key):
    assert_one_answer(making.lesson(key))


@pytest.mark.parametrize("day", days(4), ids=str)
def test_listing_every_world_finds_no_other_answer(day):
    puzzle = daily(day)
    assert repairs_by_listing(puzzle) == [(puzzle.lie, puzzle.truth)]


def test_a_date_always_gives_the_same_puzzle():
    """People compare results across sites and versions."""
    lies = [(*daily(day).lie, *daily(day).claimed.targets) for day in days(7)]
    assert lies == [
        (4, 0, "kill", 1),
        (3, 0, "kill", 2),
        (4, 0, "cop", 3),
        (4, 0, "kill", 2),
        (6, 0, "cop", 5),
        (6, 1, "kill", 3),
        (4, 1, "kill", 3),
    ]


@pytest.mark.slow
def test_each_day_of_a_year_has_one_answer_and_is_found_early(monkeypatch):
    monkeypatch.setattr(making, "MOST_ATTEMPTS", making.MOST_ATTEMPTS // 4)
    year = [making.daily(day) for day in days(365)]
    for puzzle in year:
        assert_one_answer(puzzle)
    for level in WEEK:
        liars = Counter(puzzle.liar for puzzle in year if puzzle.level is level)
        assert len(liars) == level.players


@pytest.mark.slow
@pytest.mark.parametrize("day", days(7)[4:], ids=str)
def test_listing_every_world_finds_no_other_answer_late_in_the_week(day):
    puzzle = daily(day)
    assert repairs_by_listing(puzzle) == [(puzzle.lie, puzzle.truth)]
