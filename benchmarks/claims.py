"""The board: what a full check costs, and how near its estimates come to the true odds."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import mean

from benchmarks.timing import Targets, ms, processor_seconds
from benchmarks.true_games import TrueGame, play
from engine.contract import Preset
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.check import check, fits
from engine.superposition.claims.history import History, Row
from engine.superposition.claims.rows import name_odds
from engine.superposition.claims.search import complete
from engine.superposition.claims.story import Story, possible_answers
from engine.superposition.forms import KILL

_CLASSIC = Preset(12, {"mafia": 3, "cops": 1})
_EVERY_ROLE = Preset(12, _CLASSIC.options | {"doctor": True, "hunter": True, "cupid": True})
_EIGHT = Preset(8, {"mafia": 2, "cops": 1})
_CHECKS = 4
_ESTIMATES = 20
_SEARCHES = 8


def run(targets: Targets) -> None:
    print("Claims: a full check of 12 players and three nights, with a lie on the last")
    for title, preset in (("classic", _CLASSIC), ("every role", _EVERY_ROLE)):
        slowest = max(_check_seconds(game) for game in _games(preset, nights=3, count=_CHECKS))
        targets.check(slowest < 1, f"{title}: at most {ms(slowest)}, and under a second")
    _estimates(targets)
    _searches()


def _games(preset: Preset, nights: int, count: int) -> Iterator[TrueGame]:
    """The first seeds whose games go on after that many nights."""
    seed = 0
    while count:
        game = play(preset, Random(seed), events=2 * nights - 1)
        seed += 1
        if not game.states[-1].winner:
            count -= 1
            yield game


def _check_seconds(game: TrueGame) -> float:
    """A lie on the last night is the slowest, as every night's changes have to be tried."""
    history = game.history
    for cell in reversed(history.asks):
        for answer in possible_answers(history.asks[cell]):
            story = game.story.with_answers({cell: answer})
            if cell.key == KILL and not fits(history, story):
                return processor_seconds(partial(check, history, story))
    raise AssertionError("no lie about a kill shows on the scoreboard")


def _claimed(game: TrueGame, claimants: int, with_odds: bool = False) -> Story:
    """The first seats claim truly. Choices are drawn evenly, so they are as good as any."""
    answers = {cell: said for cell, said in game.story.answers.items() if cell.seat < claimants}
    rows = rows_in(game.states[-1].worlds)
    night = len(game.history.nights) - 1
    return Story(answers, {(seat, night): rows[seat] for seat in range(claimants) if with_odds})


def _error(history: History, guessed: list[Row], real: list[Row]) -> float:
    """The mean gap in points, over the living's mafia and dead odds."""
    pairs = (zip(guessed[seat], real[seat], strict=True) for seat in history.living())
    return mean(abs(ours - true) for pair in pairs for ours, true in pair) / 10


def _mean_error(game: TrueGame) -> float:
    real = rows_in(game.states[-1].worlds)
    living = [real[seat] for seat in game.history.living()]
    average = Row(mean(row.mafia for row in living), mean(row.dead for row in living))
    return _error(game.history, [average] * len(real), real)


def _board_error(game: TrueGame, story: Story) -> float:
    guessed = name_odds(game.history, story).rows
    return _error(game.history, list(guessed), rows_in(game.states[-1].worlds))


def _estimates(targets: Targets) -> None:
    print(f"Who is which row, at 8 players on Day 2: the mean error in points, {_ESTIMATES} games")
    games = list(_games(_EIGHT, nights=2, count=_ESTIMATES))
    baseline = mean(map(_mean_error, games))
    print(f"  giving everyone the mean: {baseline:.2f}")
    errors = {}
    for title, claimants, with_odds in (
        ("nobody claims", 0, False),
        ("half claim their nights", 4, False),
        ("half claim their nights and odds", 4, True),
        ("all claim", 8, False),
    ):
        error = mean(_board_error(game, _claimed(game, claimants, with_odds)) for game in games)
        errors[claimants, with_odds] = error / baseline
        print(f"  {title}: {error:.2f}, or {error / baseline:.2f} of that")
    worst = max(errors[4, False], errors[4, True])
    targets.check(
        worst <= 2 / 3, "with half claiming truly, at most two thirds of the mean's error"
    )


def _searches() -> None:
    print(f"Completing true claims, at 8 players on Day 2, {_SEARCHES} games each")
    games = list(_games(_EIGHT, nights=2, count=_SEARCHES))
    for silent in (1, 2, 4):
        found = Counter(complete(game.history, _claimed(game, 8 - silent)).status for game in games)
        print(f"  {silent} silent: {found['can']} completed, {found['unknown']} with no answer")


if __name__ == "__main__":
    run(Targets())
