from dataclasses import replace
from random import Random

import pytest

from benchmarks.true_games import VARIANT, play
from engine import simulation
from engine.contract import Preset
from engine.policies import LEVELS, Policy, PolicyError, Sharp, Sight
from engine.simulation import UNFINISHED, Experiment, Tally, play_games
from engine.superposition import bots
from engine.superposition.claims.check import fits
from engine.superposition.claims.history import Cell
from engine.superposition.claims.story import check_claim, story_of
from engine.superposition.claims.truth import true_claim
from engine.superposition.sharp import trials
from engine.superposition.sharp.reading import BUDGET, read
from engine.voting import Count
from tests.engine.true_games import any_game, any_preset

SHARP = "engine.policies:Sharp"
EIGHT = Preset(8, {"mafia": 2, "cops": 1})


def truths(game):
    living = game.history.living()
    return {seat: true_claim(game.history, game.view(seat), "secret") for seat in living}


def sight(game, seat, claims, preset=EIGHT, **more):
    return Sight(
        seat,
        living=game.history.living(),
        news=[item for item in game.news if item.audience in (seat, "everyone")],
        variant=VARIANT.key,
        size=preset.size,
        options=preset.options,
        house_rules=preset.house_rules,
        turn=VARIANT.turn(game.states[-1]),
        past_counts=(),
        public_choices={},
        claims=claims,
        **more,
    )


def no_votes(view):
    return Count.of((), view.living, VARIANT.thresholds(len(view.living)))


def with_result_turned(claim):
    cell = Cell(claim.seat, 0, "cop")
    return replace(claim, answers={**claim.answers, cell: bots.turned_round(claim.answers[cell])})


def test_true_claims_give_the_true_worlds_and_nobody_is_caught():
    for seed in range(40):
        game = any_game(seed)
        history = game.history
        if not history.nights or game.states[-1].winner:
            continue
        claims = [true_claim(history, game.view(seat), "secret") for seat in history.seats]
        reading = read(game.view(history.living()[0]), history, claims)
        assert reading.worlds.table == game.states[-1].worlds.table
        assert reading.caught == []


def test_a_plain_lie_is_caught_and_voted_on():
    named = replace(EIGHT, house_rules={"scoreboard": "named"})
    reasons = []
    for seed in range(10):
        game = play(named, Random(seed), events=1)
        claims = truths(game)
        claims[3] = with_result_turned(claims[3])
        view = sight(game, 0, claims, named)
        reading = read(view, view.history, view.every_claim)
        assert reading.caught == [3]
        assert reading.worlds.table == game.states[-1].worlds.table
        vote = Sharp().reasoned_vote(view, no_votes(view), False, Random(0))
        reasons.append((vote.candidate, vote.reason))
    assert reasons.count((3, "cannot_fit")) >= 8


def test_a_false_kill_is_caught_on_a_shuffled_scoreboard():
    game = play(EIGHT, Random(1), events=3)
    claims = truths(game)
    me, liar, *others = claims
    cell = Cell(liar, 1, "kill")
    kill = claims[liar].answers[cell]
    lie = kill._replace(targets=(next(s for s in others if s not in kill.targets),))
    claims[liar] = replace(claims[liar], answers={**claims[liar].answers, cell: lie})
    earlier = list(truths(play(EIGHT, Random(1), events=1)).values())
    view = sight(game, me, claims, past_claims=earlier, people=[liar])
    assert read(view, view.history, view.every_claim).caught == [liar]


def test_nobody_is_caught_on_a_guess():
    game = play(EIGHT, Random(0), events=1)
    claims = truths(game)
    claims[3] = with_result_turned(claims[3])
    del claims[5]
    view = sight(game, 0, claims)
    assert read(view, view.history, view.every_claim).caught == []


def test_its_trials_stop_at_the_budget(monkeypatch):
    mornings = []
    morning = trials.Trials.morning
    monkeypatch.setattr(trials.Trials, "morning", lambda *a: mornings.append(a) or morning(*a))
    game = play(Preset(12, {"mafia": 3, "cops": 1}), Random(0), events=5)
    for budget in (0, 120, BUDGET):
        mornings.clear()
        read(game.view(game.history.living()[0]), game.history, (), budget)
        assert len(mornings) == len(game.history.nights) + budget // 12


def test_its_lies_pass_the_board_when_everyone_else_is_honest():
    lies = 0
    for seed in range(25):
        game = play(EIGHT, Random(seed), events=7)
        history = game.history
        if game.states[-1].winner:
            continue
        everyone = {seat: true_claim(history, game.view(seat), "") for seat in history.seats}
        for seat in history.living():
            view = sight(game, seat, {s: claim for s, claim in everyone.items() if s != seat})
            claim = Sharp().claim(view, everyone[seat], Random(0))
            check_claim(history, claim)
            assert claim.answers == everyone[seat].answers or bots.is_lying(view)
            assert fits(history, story_of([*everyone.values(), claim]))
            lies += claim.answers != everyone[seat].answers
    assert lies >= 3


@pytest.mark.parametrize("everyone_claims", [True, False])
def test_leaving_out_its_odds_is_no_sign_of_a_lie(everyone_claims):
    seen = set()
    for seed in range(10):
        game = play(EIGHT, Random(seed), events=7)
        if game.states[-1].winner:
            continue
        claims = truths(game)
        for seat, truth in claims.items():
            heard = {s: claim for s, claim in claims.items() if everyone_claims and s != seat}
            view = sight(game, seat, heard)
            assert (Sharp().claim(view, truth, Random(0)).odds is None) == everyone_claims
            seen.add(bots.is_lying(view))
    assert seen == {True, False}


def test_a_steady_bot_turns_its_results_round_once_it_is_probably_mafia():
    seen = set()
    for seed in range(10):
        game = play(EIGHT, Random(seed), events=7)
        for seat, truth in truths(game).items():
            view = sight(game, seat, {})
            claim = Policy().claim(view, truth, Random(0))
            cell = Cell(seat, 0, "cop")
            assert (claim.answers[cell] != truth.answers[cell]) == bots.is_lying(view)
            assert claim.odds in [line.row for line in game.history.scoreboard(-1)]
            seen.add(bots.is_lying(view))
    assert seen == {True, False}


@pytest.mark.parametrize("level", LEVELS)
def test_the_only_person_gets_no_vote_on_day_1(level):
    game = play(EIGHT, Random(0), events=1)
    for seat in range(1, 8):
        view = sight(game, seat, truths(game), people=[0])
        count = no_votes(view)
        for voter in [other for other in range(8) if other != seat][:4]:
            count = count.after(voter, 0)
        for _ in range(3):
            count = count.after(seat, LEVELS[level]().vote(view, count, Random(seat)))
            assert count.votes[seat] != 0


def test_it_investigates_only_while_a_person_is_in():
    def investigates(events, people):
        game = play(EIGHT, Random(0), events)
        seat = game.history.living()[0]
        form = VARIANT.form(game.states[-1], seat)
        assert "investigate" in [choice["key"] for choice in form]
        return "investigate" in Sharp().choose(
            sight(game, seat, {}, people=people), form, Random(0)
        )

    assert [investigates(0, [7]), investigates(0, []), investigates(2, [7])] == [True, False, True]


def test_it_keeps_nothing_but_what_its_view_gives(monkeypatch):
    """So it is repeatable, shares nothing between seats, and plays the same on the site."""
    experiment = Experiment("superposition", EIGHT, SHARP, "a")
    kept = play_games(experiment, range(3))
    for method in ("choose", "reasoned_vote", "claim"):
        real = getattr(Sharp, method)
        monkeypatch.setattr(Sharp, method, lambda _, *given, real=real: real(Sharp(), *given))
    assert play_games(experiment, range(3)) == kept


def test_it_finishes_games_with_any_roles_and_house_rules():
    for seed in range(40):
        rng = Random(seed)
        preset = any_preset(rng)
        preset = replace(preset, house_rules=preset.house_rules | {"hammer": rng.random() < 0.5})
        tally = play_games(Experiment("superposition", preset, SHARP, "a"), [seed])
        assert UNFINISHED not in tally.wins


@pytest.mark.slow
def test_it_finishes_a_game_of_100():
    preset = Preset(100, {"mafia": 2, "cops": 1})
    tally = play_games(Experiment("superposition", preset, SHARP, "a"), [0])
    assert UNFINISHED not in tally.wins


def test_it_plays_gods_as_the_steady_bots_do():
    sharp, steady = (
        play_games(Experiment("gods", Preset(8), name, "a"), range(2))
        for name in (SHARP, "engine.policies:Policy")
    )
    assert sharp == steady


def test_claims_change_no_draw_and_a_policy_may_have_none(monkeypatch):
    experiment = Experiment("superposition", EIGHT, "engine.policies:Policy", "a")
    with_claims = play_games(experiment, range(4))
    monkeypatch.delattr(Policy, "claim")
    assert play_games(experiment, range(4)) == with_claims
    monkeypatch.setattr(simulation.GameWithPolicy, "claiming", lambda game: None)
    assert play_games(experiment, range(4)) == with_claims


@pytest.mark.parametrize(
    ("change", "message"),
    [({"seat": 7}, "a Claim for its own seat"), ({"answers": {}}, "Night 0: missing")],
)
def test_an_illegal_claim_is_named(monkeypatch, change, message):
    monkeypatch.setattr(Policy, "claim", lambda _, view, truth, rng: replace(truth, **change))
    experiment = Experiment("superposition", EIGHT, "engine.policies:Policy", "a")
    with pytest.raises(PolicyError, match=rf"Policy.claim \(seat 0, Day 1\).*{message}"):
        simulation.GameWithPolicy(experiment, 0).play(Tally())
