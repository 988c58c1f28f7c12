from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from engine.contract import Preset
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.check import fits
from engine.superposition.claims.history import Cell, Row, shown_share
from engine.superposition.claims.rows import name_odds
from engine.superposition.claims.search import complete
from engine.superposition.claims.story import ClaimError, Story, check_answers, possible_answers
from engine.superposition.claims.what_if import if_killing, if_voted_out
from engine.superposition.moves import Lynch
from engine.superposition.play import apply
from engine.superposition.role_keys import side_of
from tests.engine.true_games import any_game, play

EIGHT = Preset(8, {"mafia": 2, "cops": 1})


def without(story, cells):
    return Story({cell: said for cell, said in story.answers.items() if cell not in cells})


def said_by(story, seats):
    return Story({cell: said for cell, said in story.answers.items() if cell.seat in seats})


def is_legal(history, story):
    try:
        check_answers(history, story.answers)
    except ClaimError:
        return False
    return True


def test_a_few_blanks_get_the_answer_that_trying_every_filling_gives():
    seen = Counter()
    for seed in range(90):
        game = any_game(seed, sizes=(4, 5))
        history = game.history
        if len(history.asks) < 3:
            continue
        rng = Random(seed)
        lie, *blanks = rng.sample(list(history.asks), 3)
        told = rng.choice(list(possible_answers(history.asks[lie])))
        story = without(game.story, blanks).with_answers({lie: told})
        if not is_legal(history, story):
            continue
        fillings = product(*(possible_answers(history.asks[cell]) for cell in blanks))
        filled = (story.with_answers(dict(zip(blanks, each, strict=True))) for each in fillings)
        can = any(is_legal(history, each) and fits(history, each) for each in filled)
        status = complete(history, story).status
        assert status == ("can" if can else "cannot"), seed
        seen[status] += 1
    assert min(seen["can"], seen["cannot"]) > 10


@pytest.mark.parametrize("budget", [0, 150])
def test_the_truth_is_never_refuted_and_what_is_found_fits(budget):
    seen = Counter()
    for seed in range(60):
        game = any_game(seed)
        history = game.history
        rng = Random(seed)
        story = without(game.story, {cell for cell in history.asks if rng.random() < 0.3})
        found = complete(history, story, budget)
        seen[found.status] += 1
        if found.story:
            assert is_legal(history, found.story), seed
            assert fits(history, found.story), seed
            assert found.story.answers.items() >= story.answers.items()
    assert seen.keys() == {"can", "unknown"}


def test_too_many_blanks_to_list_are_searched_and_always_alike():
    game = play(EIGHT, Random(0), 1)
    story = said_by(game.story, range(4))
    blanks = story.blanks(game.history)
    assert prod(len(list(possible_answers(game.history.asks[cell]))) for cell in blanks) > 50_000
    found = complete(game.history, story)
    assert found.status == "can"
    assert found == complete(game.history, story)


def test_a_name_s_odds_are_exact_only_where_they_are_the_truth():
    seen = Counter()
    for seed in range(70):
        game = any_game(seed)
        history = game.history
        if not history.nights:
            continue
        rng = Random(seed)
        story = said_by(game.story, rng.sample(history.seats, rng.randint(0, len(history.seats))))
        odds = name_odds(history, story, budget=120)
        seen[odds.is_exact] += 1
        assert sorted(odds.lines) == list(history.seats)
        if odds.is_exact:
            real = rows_in(game.states[history.nights[-1] + 1].worlds)
            shown = history.scoreboard(len(history.nights) - 1)
            assert odds.rows == real, seed
            assert [shown[place].row for place in odds.lines] == real, seed
    assert min(seen[True], seen[False]) > 10


def test_with_no_claim_everyone_gets_the_same_estimate():
    game = play(EIGHT, Random(2), 1)
    odds = name_odds(game.history, Story(), budget=200)
    assert not odds.is_exact
    assert set(odds.rows) == {Row(250, 0)}


def test_claimed_odds_take_their_row():
    game = play(EIGHT, Random(2), 3)
    seat = game.history.living()[0]
    row = rows_in(game.states[-1].worlds)[seat]
    assert name_odds(game.history, Story({}, {(seat, 1): row}), budget=200).rows[seat] == row


def test_a_story_that_does_not_fit_gets_only_estimates():
    game = play(EIGHT, Random(2), 1)
    cell = Cell(0, 0, "cop")
    told = game.story.answers[cell]
    story = game.story.with_answers(
        {cell: told._replace(result="town" if told.result == "mafia" else "mafia")}
    )
    assert not name_odds(game.history, story).is_exact
    assert not if_voted_out(game.history, story, 1).is_exact
    assert not if_killing(game.history, story, 1).is_exact


def test_what_a_vote_would_do_covers_what_it_then_does():
    cascades = 0
    for seed in range(150):
        game = any_game(seed)
        for place, move in enumerate(game.moves):
            if not isinstance(move, Lynch):
                continue
            then = game.history.until(place)
            story = Story({cell: game.story.answers[cell] for cell in then.asks})
            what = if_voted_out(then, story, move.player)
            fate = what.sides[side_of(move.flips[move.player])]
            others = move.flips.keys() - {move.player}
            assert what.is_exact
            assert others <= fate.others.keys()
            assert others >= {seat for seat, chance in fate.others.items() if chance == 1000}
            assert fate.winner in (None, game.states[place + 1].winner)
            if not then.setup.lynch_proves_alive:
                table = game.states[place].worlds.table
                mafia = what.sides["mafia"].chance if "mafia" in what.sides else 0
                assert mafia == shown_share(table.mafia[move.player], table.worlds)
            cascades += bool(others)
    assert cascades > 10


def test_a_lone_mafia_s_flip_takes_their_victim_and_ends_the_game():
    rules = {"first_night_kills": True}
    game = play(Preset(6, {"mafia": 1, "cops": 0}, rules), Random(0), 1)
    (victim,) = game.story.answers[Cell(0, 0, "kill")].targets
    fate = if_voted_out(game.history, game.story, 0).sides["mafia"]
    assert (fate.chance, fate.others, fate.winner) == (167, {victim: 1000}, "town")
    assert apply(game.states[-1], Lynch(0, {0: "mafia-1"})).move.flips.keys() == {0, victim}


def test_a_kill_costs_the_worlds_in_which_the_target_is_a_partner():
    game = play(Preset(5, {"mafia": 2, "cops": 0}), Random(0), 1)
    what = if_killing(game.history, game.story, 0)
    # Of 20 worlds the seat is mafia in 8, and one of those goes: it leads, with that partner.
    assert what.is_exact
    assert what.before == Row(400, 0)
    assert what.after == dict.fromkeys([1, 2, 3, 4], Row(shown_share(7, 19), 0))
