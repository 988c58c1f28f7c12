"""Making a puzzle: play short games and tell a lie in each, until one has a single answer.

Every choice is a seeded draw, so a name gives the same puzzle on every machine. Any change here
changes the puzzles that people have shared.
"""

import hashlib
from datetime import date

from engine.contract import News
from engine.draws import Draws
from engine.puzzles.levels import LADDER, WEEK, Level
from engine.puzzles.puzzle import Puzzle
from engine.superposition import play
from engine.superposition.claims.answers import Change
from engine.superposition.claims.check import check
from engine.superposition.claims.history import Cell, History, history_of, seedless_setup
from engine.superposition.claims.story import Answer, Story, possible_answers
from engine.superposition.forms import KILL
from engine.superposition.moves import Lynch, Move, Night
from engine.superposition.news import news
from engine.superposition.role_keys import COP, TOWNIE
from engine.superposition.setup import read_setup
from engine.superposition.state import State

MOST_ATTEMPTS = 400  # a puzzle takes about four


def daily(day: date) -> Puzzle:
    return make(WEEK[day.weekday()], day.isoformat())


def lesson(key: str) -> Puzzle:
    return make(LADDER[key], key)


def make(level: Level, name: str) -> Puzzle:
    for attempt in range(MOST_ATTEMPTS):
        seed = hashlib.sha256(f"puzzle:{name}:{attempt}".encode()).digest()
        played = _play(level, seed)
        if played is None:
            continue
        puzzle = _with_a_lie(level, *played, Draws(seed, 0))
        if _is_fair(puzzle) and _has_one_answer(puzzle):
            return puzzle
    raise AssertionError(f"no puzzle was found for {name}")


def _play(level: Level, seed: bytes) -> tuple[History, Story] | None:
    """A game of random choices, unless anyone goes out but the day's townie."""
    state = State.first(read_setup(level.header | {"seed": seed.hex()}))
    told: list[News] = []
    answers: dict[Cell, Answer] = {}
    for _ in range(2 * level.nights - 1):
        outcome = play.apply(state, _random_move(state))
        move = outcome.move
        if list(move.flips.values()) != ([] if state.is_night else [TOWNIE]):
            return None
        if isinstance(move, Night):
            answers |= _answers_in(move, state.number)
        told += news(state, outcome)
        state = outcome.state
    if state.winner:
        return None
    return history_of(seedless_setup(level.header), told), Story(answers)


def _random_move(state: State) -> Move:
    draws = play.draws_for(state)
    living = state.worlds.living

    def targets(kind: str) -> dict[int, int]:
        return {
            seat: draws.evenly([other for other in living if other != seat], kind, seat)
            for seat in living
        }

    if not state.is_night:
        return Lynch(draws.evenly(living, "puzzle-vote", 0))
    kills = targets("puzzle-kill") if state.has_kills else {}
    return Night(kills, targets("puzzle-cop") if state.setup.cops else {})


def _answers_in(move: Night, night: int) -> dict[Cell, Answer]:
    answers = {Cell(seat, night, KILL): Answer((target,)) for seat, target in move.kills.items()}
    for seat, target in move.investigations.items():
        answers[Cell(seat, night, COP)] = Answer((target,), move.results[seat])
    return answers


def _with_a_lie(level: Level, history: History, story: Story, draws: Draws) -> Puzzle:
    """A player who is still in names another target, or gives the other result, but not both."""
    living = history.living()
    cells = [cell for cell in history.asks if cell.seat in living and cell.key in level.lie_keys]
    cell = draws.evenly(sorted(cells), "puzzle-liar", 0)
    truth = story.answers[cell]
    lies = [
        answer
        for answer in possible_answers(history.asks[cell])
        if answer.targets and (answer.targets == truth.targets) != (answer.result == truth.result)
    ]
    claims = story.with_answers({cell: draws.evenly(lies, "puzzle-lie", 0)})
    return Puzzle(level, history, claims, cell, truth)


def _is_fair(puzzle: Puzzle) -> bool:
    """Whether a person has a way in: the scoreboard lacks the row that the lie gives its target."""
    level = puzzle.level
    if (level.has_cover and not puzzle.cover) or not puzzle.claimed_rows:
        return False
    shown = [puzzle.true_rows[puzzle.target]] if level.is_named else puzzle.true_rows
    if puzzle.claimed_rows[puzzle.target] in shown:
        return False
    return not level.is_by_sums or _sums_are_enough(puzzle)


def _sums_are_enough(puzzle: Puzzle) -> bool:
    """Rounding upsets no sum, and only one of the target's attackers is the size of the gap."""
    true_sums = [puzzle.sum_for(seat, puzzle.true_story) for seat in puzzle.history.seats]
    if any(each.total != each.dead for each in true_sums):
        return False
    attackers = puzzle.sum_for(puzzle.target, puzzle.claims).attackers
    return list(attackers.values()).count(attackers[puzzle.liar]) == 1


def _has_one_answer(puzzle: Puzzle) -> bool:
    """The proof: of all single changes to anyone's claim, only the truth makes the story fit."""
    return list(check(puzzle.history, puzzle.claims).changes) == [Change(puzzle.lie, puzzle.truth)]
