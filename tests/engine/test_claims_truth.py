"""A seat's own claim, what its odds prove, and the claims in hindsight."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from engine.contract import Preset
from engine.odds import odds
from engine.superposition.claims.answers import Change
from engine.superposition.claims.check import check, fits
from engine.superposition.claims.hindsight import hindsight
from engine.superposition.claims.history import Cell, Row, as_odds, shown, shown_share
from engine.superposition.claims.meaning import sure_facts
from engine.superposition.claims.story import (
    NOBODY,
    Answer,
    ClaimError,
    check_claim,
    read_claim,
    story_of,
    write_claim,
)
from engine.superposition.claims.truth import true_claim
from engine.superposition.moves import Night
from tests.engine.true_games import any_game, play


def claims_of(game):
    return [true_claim(game.history, game.view(seat), f"{seat}") for seat in game.history.seats]


def test_true_claims_are_valid_fit_and_survive_storing():
    seen = Counter()
    for seed in range(160):
        game = any_game(seed)
        history = game.history
        if not history.nights:
            continue
        claims = claims_of(game)
        for claim in claims:
            check_claim(history, claim)
            assert read_claim(claim.seat, json.loads(json.dumps(write_claim(claim)))) == claim
        verdict = check(history, story_of(claims))
        assert (verdict.fits, verdict.wrong_odds) == (True, []), seed
        marked = hindsight(history, game.moves, [(len(history.events), each) for each in claims])
        assert all(each.is_true and not each.exposure for each in marked), seed
        nights = [move for move in game.moves if isinstance(move, Night)]
        seen["drawn"] += any(night.drawn_kills for night in nights)
        seen["made up"] += any(
            cell.key == "kill" and cell.seat not in nights[cell.night].kills
            for cell in history.asks
        )
    assert min(seen["drawn"], seen["made up"]) > 5


@pytest.mark.parametrize("part", [0, 1, 4, 9, 10, 14, 15, 625, 9985, 9990, 9991, 10_000])
def test_odds_are_rounded_as_they_are_shown(part):
    assert shown_share(part, 10_000) == shown(odds(part, 10_000))
    assert as_odds(shown_share(part, 10_000)) == odds(part, 10_000)


ROLES = Preset(7, {"mafia": 2, "cops": 1, "doctor": True, "cupid": True})


@pytest.mark.parametrize(
    ("night", "key", "answer", "reason"),
    [
        (1, "kill", None, "missing"),
        (1, "kill", NOBODY, "missing"),
        (0, "kill", Answer((1,)), "not_asked"),
        (0, "hunter", Answer((1,)), "not_asked"),
        (1, "kill", Answer((0,)), "target"),
        (1, "kill", Answer((1, 2)), "target"),
        (1, "kill", Answer((7,)), "target"),
        (1, "kill", Answer((1,), "town"), "result"),
        (0, "cop", Answer((1,)), "result"),
        (0, "cop", Answer((), "town"), "result"),
        (0, "cupid", Answer((1,)), "pair"),
        (0, "cupid", Answer((1, 1)), "pair"),
        (2, "doctor", Answer((3,)), "repeat"),
    ],
)
def test_a_claim_that_no_form_could_send_is_refused(night, key, answer, reason):
    game = play(ROLES, Random(0), 5, idle=1)
    claim = claims_of(game)[0]
    answers = {**claim.answers, Cell(0, 1, "doctor"): Answer((3,)), Cell(0, 2, "doctor"): NOBODY}
    answers[Cell(0, night, key)] = answer
    with pytest.raises(ClaimError) as raised:
        check_claim(game.history, replace(claim, answers={c: a for c, a in answers.items() if a}))
    assert raised.value.reason == reason


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"nights": {}},
        {"nights": [[]]},
        {"nights": [{"kill": 1}]},
        {"nights": [{"kill": {"targets": [True]}}]},
        {"nights": [{"cop": {"targets": [1], "result": []}}]},
        *({"nights": [], "odds": {"mafia": bad, "dead": 0}} for bad in (-1, 1001, 2.5, "1", None)),
        {"nights": [], "odds": {"mafia": float("nan"), "dead": 0}},
    ],
    ids=str,
)
def test_malformed_json_is_refused(data):
    with pytest.raises(ClaimError):
        read_claim(0, data)


def is_true(fact, game, seat):
    place = game.history.nights[-1]
    worlds = game.states[place + 1].worlds
    table = worlds.table
    nights = [move for move in game.moves if isinstance(move, Night)]
    named = {by for night in nights for by, target in night.kills.items() if target == seat}
    attackers = named.intersection(worlds.living)
    lovers = {lover for pair in nights[0].picks("cupid").values() for lover in pair}
    mafia = [shown_share(count, table.worlds) for count in table.mafia]
    others = [other for other in worlds.living if other != seat]
    assert fact.numbers.get("dead") in (None, shown_share(table.dead[seat], table.worlds))
    return {
        "mafia": table.mafia[seat] == table.worlds,
        "town": not table.mafia[seat],
        "named_last_night": seat in nights[-1].kills.values(),
        "named": bool(named),
        "named_or_in_love": bool(named) or seat in lovers,
        "attackers": len(attackers) >= fact.numbers.get("count", 0),
        "attackers_sum": sum(table.mafia[by] for by in attackers) == table.dead[seat],
        "dead_means_town": not worlds.count_mafia(seat, worlds.dead[seat]),
        "alive": not table.dead[seat] and any(night.kills for night in nights),
        "no_kills_yet": not any(table.dead[each] for each in worlds.living),
        "likelier": fact.numbers
        == {"count": sum(mafia[other] > mafia[seat] for other in others), "others": len(others)},
    }[fact.key]


def test_every_sure_fact_is_true():
    seen = Counter()
    for seed in range(400):
        game = any_game(seed)
        for seat in game.history.seats:
            for fact in sure_facts(game.history, game.view(seat)):
                assert is_true(fact, game, seat), (seed, seat, fact)
                seen[fact.key] += 1
    assert len(seen) == 11, seen


@pytest.fixture
def day_one():
    """A game, its true claims, and seat 0's with its result turned round."""
    game = play(Preset(6, {"mafia": 1, "cops": 1, "hunter": True}), Random(3), 1)
    claims = claims_of(game)
    cell = Cell(0, 0, "cop")
    told = claims[0].answers[cell]
    turned = told._replace(result="town" if told.result == "mafia" else "mafia")
    return game, claims, replace(claims[0], answers={**claims[0].answers, cell: turned})


def looked_back(game, claims, **options):
    return hindsight(game.history, game.moves, [(1, claim) for claim in claims], **options)


def test_a_lie_is_caught_only_if_enough_of_the_table_claimed(day_one):
    game, claims, lie = day_one
    cell = Cell(0, 0, "cop")
    first, *others = looked_back(game, [lie, *claims[1:]])
    assert (first.lies, first.exposure) == ([Change(cell, game.story.answers[cell])], "caught")
    assert all(other.is_true for other in others)
    assert looked_back(game, [lie])[0].exposure == "catchable"
    assert looked_back(game, [lie], budget=0)[0].exposure == "unknown"


def test_a_lie_that_changes_no_world_is_safe_even_beside_one_that_is_caught(day_one):
    game, claims, lie = day_one
    unmarked = replace(claims[1], answers={**claims[1].answers, Cell(1, 0, "hunter"): NOBODY})
    assert fits(game.history, game.story.with_answers(unmarked.answers))
    marked = looked_back(game, [lie, unmarked, *claims[2:]])
    assert [each.exposure for each in marked[:3]] == ["caught", "safe", None]


def test_odds_that_no_row_shows_are_caught(day_one):
    game, claims, _ = day_one
    (marked,) = looked_back(game, [replace(claims[0], odds=Row(999, 0))])
    assert (marked.lies, marked.true_odds, marked.exposure) == ([], claims[0].odds, "caught")
