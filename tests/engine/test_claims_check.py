from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine.cases import read_case
from engine.contract import Preset
from engine.errors import RuleError
from engine.superposition.claims.answers import Change, TooLarge
from engine.superposition.claims.check import check, fits
from engine.superposition.claims.history import Cell, History, Line, Row, public_setup
from engine.superposition.claims.playback import Playback, state_after
from engine.superposition.claims.story import (
    ClaimError,
    Story,
    barred,
    possible_answers,
)
from engine.superposition.moves import Lynch, Night
from engine.superposition.news import _row
from engine.superposition.play import apply
from tests.engine.true_games import any_game, play
from tests.records import VECTORS, vector

CASES = sorted(path.name for path in (VECTORS / "claims").glob("*.json"))


@pytest.mark.parametrize("name", CASES)
def test_the_known_answers(name):
    known = vector(f"claims/{name}")
    history, story = read_case(known["case"])
    verdict = check(history, story)
    assert verdict.fits == known["fits"]
    assert [known["case"]["players"][seat] for seat in verdict.suspects] == known["suspects"]


def test_the_known_answers_are_there():
    assert len(CASES) == 12


def fits_by_the_rules(game, answers):
    """Play the story as a real game would be played, and compare all that was public."""
    state = game.states[0]
    trails = ([], [])
    for real, after in zip(game.moves, game.states[1:], strict=True):
        move = replace(real, by_lot=False) if isinstance(real, Lynch) else real
        if isinstance(real, Night):
            move = replace(_night(answers, state.number), flips=real.flips)
        try:
            outcome = apply(state, move)
        except RuleError:
            return False
        state = outcome.state
        if outcome.move.flips != real.flips:
            return False
        if isinstance(real, Night):
            if outcome.move.paradox != real.paradox:
                return False
            for trail, each in zip(trails, (state, after), strict=True):
                trail.append([str(_row(each.worlds.table, seat)) for seat in game.history.seats])
            if _as_shown(game, trails[0]) != _as_shown(game, trails[1]):
                return False
    return True


def _night(answers, night):
    picks = {key: {} for key in ("kill", "cop", "doctor", "hunter", "cupid")}
    results = {}
    for cell, answer in answers.items():
        if cell.night == night and answer.targets:
            picks[cell.key][cell.seat] = answer.targets
            if answer.result:
                results[cell.seat] = answer.result
    kills = {seat: target for seat, (target,) in picks.pop("kill").items()}
    return replace(Night.of(kills, picks), results=results)


def _as_shown(game, mornings):
    kind = game.history.setup.scoreboard
    if kind == "numbered":
        out = game.history.flipped()
        by_seat = enumerate(zip(*mornings, strict=True))
        return sorted((seat if seat in out else -1, rows) for seat, rows in by_seat)
    return mornings[-1] if kind == "named" else sorted(mornings[-1])


def single_changes(history, story):
    return [
        Change(cell, answer)
        for cell, ask in history.asks.items()
        for answer in possible_answers(ask)
        if answer != story.answers[cell] and not {*answer.targets} & {*barred(story.answers, cell)}
    ]


def test_the_true_story_always_fits():
    seen = Counter()
    for seed in range(250):
        game = any_game(seed)
        assert fits(game.history, game.story), seed
        state = state_after(game.history, game.story)
        real = game.states[-1]
        assert (state.worlds.table, state.phase, state.quiet) == (
            real.worlds.table,
            real.phase,
            real.quiet,
        )
        for event in game.history.events:
            seen.update([event.kind, "lot" * event.by_lot, "paradox" * bool(event.paradox)])
            seen.update(event.flips.values())
        seen["decoy"] += any(getattr(move, "decoys", ()) for move in game.moves)
    assert all(seen[kind] for kind in ("modkill", "no_lynch", "lot", "paradox", "decoy")), seen
    assert all(seen[role] for role in ("cop", "doctor", "hunter", "cupid", "mafia-2"))


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 200), marks=pytest.mark.slow)], ids=str
)
def test_the_changes_are_those_that_playing_every_one_finds(seeds):
    exposed = 0
    for seed in seeds:
        game = any_game(seed, sizes=(4, 5, 6))
        history = game.history
        if not history.asks:
            continue
        cell, lie = Random(seed).choice(single_changes(history, game.story))
        story = game.story.with_answers({cell: lie})
        verdict = check(history, story)
        assert verdict.fits == fits_by_the_rules(game, story.answers), seed
        if not verdict.fits:
            exposed += 1
            assert Change(cell, game.story.answers[cell]) in verdict.changes
            assert list(verdict.changes) == [
                change
                for change in single_changes(history, story)
                if fits_by_the_rules(game, {**story.answers, change.cell: change.answer})
            ], seed
    assert exposed > len(seeds) / 4


def test_a_change_that_alters_nothing_is_played_no_further(monkeypatch):
    game = play(Preset(8, {"mafia": 2, "cops": 1}, {"fate_after": 0}), Random(1), 15, idle=1)
    *earlier, last = game.history.events
    wrong = replace(last, scoreboard=[Line(Row(777, 3))] * 8)
    history = History(game.history.setup, [*earlier, wrong])
    steps = []
    step = Playback.step
    monkeypatch.setattr(Playback, "step", lambda *given: steps.append(1) or step(*given))
    assert not check(history, game.story).fits
    assert len(steps) < 1.2 * len(single_changes(history, game.story))


def test_false_odds_are_named_and_leave_the_story_fitting():
    game = play(Preset(6, {"mafia": 1, "cops": 1}, {"scoreboard": "named"}), Random(1), 1)
    odds = {(0, 0): game.history.scoreboard(0)[0].row, (1, 0): Row(999, 0)}
    verdict = check(game.history, Story(game.story.answers, odds))
    assert verdict.fits
    assert verdict.wrong_odds == [1]


def test_a_story_with_a_blank_gets_no_verdict():
    game = play(Preset(6, {"mafia": 1, "cops": 1}), Random(1), 1)
    answers = {cell: answer for cell, answer in game.story.answers.items() if cell.seat != 2}
    with pytest.raises(ClaimError) as raised:
        check(game.history, Story(answers))
    assert raised.value.cell == Cell(2, 0, "cop")


def test_a_large_game_is_refused():
    with pytest.raises(TooLarge, match="at most 24 players, not 25"):
        check(History(public_setup(25, {"mafia": 5, "cops": 1}, {})), Story())
