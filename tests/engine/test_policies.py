import gc
import sys
from copy import deepcopy
from dataclasses import fields, replace
from random import Random
from types import ModuleType

import pytest

from engine import simulation
from engine.contract import Preset
from engine.policies import Policy, PolicyError, policy_named
from engine.simulation import Experiment, Tally, play_games
from engine.variants import VARIANTS
from engine.voting import NO_LYNCH

PRESETS = {
    "superposition": Preset(7, {"mafia": 2, "cops": 1, "doctor": True, "cupid": True}),
    "gods": Preset(8),
}


@pytest.fixture
def trying(monkeypatch):
    def experiment(policy, variant="superposition"):
        module = ModuleType("mine")
        module.Bot = policy
        monkeypatch.setitem(sys.modules, "mine", module)
        return Experiment(variant, PRESETS[variant], "mine:Bot", "a")

    return experiment


def reachable(*roots):
    """Every object that can be got at from these, short of classes and plain values."""
    found = {}
    waiting = list(roots)
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type | str | int | float | None):
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return found


@pytest.mark.parametrize("key", PRESETS)
def test_a_policy_is_given_what_its_seat_can_see_and_no_secret(trying, monkeypatch, key):
    variant = VARIANTS[key]
    told = []
    calls = []
    hear = simulation.GameWithPolicy.hear

    def overhear(self, news):
        news = list(news)
        told.extend(news)
        hear(self, news)

    def check(policy, view, given, rng):
        calls.append((policy, view))
        own = [news for news in told if news.audience in (view.seat, "everyone")]
        titled = [replace(news, data=variant.with_titles(news.data)) for news in own]
        assert list(view.news) == titled
        assert view.turn.choices_public or not view.public_choices
        deaths = [d for n in told if n.audience == "everyone" for d in n.data.get("deaths", ())]
        assert list(view.flipped) == [death["seat"] for death in deaths]
        # A field that is added to the view must be shown here to be no secret.
        assert {field.name for field in fields(view)} == {
            *("seat", "living", "news", "people", "flipped", "house_rules", "variant", "size"),
            *("options", "turn", "past_counts", "public_choices", "claims", "past_claims"),
        }
        within_reach = reachable(view, given, rng).values()
        kinds = {type(each).__name__ for each in within_reach} - {"dict", "list", "tuple"}
        kinds -= {"Claim", "Cell", "Answer", "Row"}
        assert kinds <= {"Sight", "News", "Turn", "Count", "Wagon", "Thresholds", "Random"}
        secrets = reachable(game.state, game.rng, told)
        shared = [each for each in within_reach if id(each) in secrets]
        assert [each for each in shared if isinstance(each, dict | list | Random)] == []

    class Spy(Policy):
        def choose(self, view, form, rng):
            check(self, view, form, rng)
            assert form == variant.form(game.state, view.seat)
            return super().choose(view, form, rng)

        def vote(self, view, count, rng):
            check(self, view, count, rng)
            return super().vote(view, count, rng)

    monkeypatch.setattr(simulation.GameWithPolicy, "hear", overhear)
    game = simulation.GameWithPolicy(trying(Spy, key), 1)
    generators = [game.rng, *(seated.rng for seated in game.policies.values())]
    assert len({deepcopy(rng).random() for rng in generators}) == len(generators)
    game.play(Tally())

    seats = set(range(1, PRESETS[key].size, 2))
    assert {view.seat for _, view in calls} == seats
    assert len({policy for policy, _ in calls}) == len(seats)
    assert {"mods", "everyone", 0, 1} <= {news.audience for news in told}
    assert any(view.past_counts for _, view in calls)
    assert any(view.public_choices for _, view in calls) == (key == "gods")


@pytest.mark.parametrize("key", PRESETS)
def test_a_policy_changes_nothing_by_changing_what_it_is_given(trying, key):
    class Quiet(Policy):
        def choose(self, view, form, rng):
            return super().choose(replace(view, news=()), form, rng)

        def vote(self, view, count, rng):
            return super().vote(replace(view, news=()), count, rng)

    class Vandal(Quiet):
        def choose(self, view, form, rng):
            answers = super().choose(view, form, rng)
            for each in reachable(form, [news.data for news in view.news]).values():
                each.clear()
            for each in (view.options, view.house_rules, *view.public_choices.values()):
                each.clear()
            return answers

    presets = deepcopy(PRESETS)
    quiet, vandal = (play_games(trying(bot, key), range(2)) for bot in (Quiet, Vandal))
    assert quiet == vandal
    assert presets == PRESETS


def test_a_worse_policy_trails_and_ours_is_level(trying):
    class Idle(Policy):
        def choose(self, view, form, rng):
            return super().choose(view, form, rng) if view.turn.kind == "setup" else {}

        def vote(self, view, count, rng):
            return count.wagons[0].candidate if count.wagons else None

    lead, margin = play_games(trying(Idle, "gods"), range(100)).mean("lead")
    assert lead + margin < 0
    lead, margin = play_games(trying(Policy, "gods"), range(50)).mean("lead")
    assert abs(lead) < margin


@pytest.mark.parametrize(
    ("key", "method", "answer", "message"),
    [
        ("superposition", "choose", None, "a dict of a seat for each key, not None"),
        ("superposition", "choose", {"kill": 1}, "the form asks for .*, not 'kill'"),
        ("superposition", "choose", {"investigate": 99}, "'investigate' takes one of .*, not 99"),
        ("superposition", "choose", {"investigate": True}, "not True"),
        ("gods", "choose", {}, "your realm is still missing"),
        ("gods", "choose", {"medic": 1, "priest": 1}, "can't be both"),
        ("gods", "vote", "3", r"\(seat \d, Day 1\) broke a rule: a vote is one of .*, not '3'"),
        ("superposition", "vote", NO_LYNCH - 1, "not -2"),
    ],
)
def test_an_illegal_choice_is_named(trying, key, method, answer, message):
    policy = type("Bot", (Policy,), {method: lambda *given: answer})
    with pytest.raises(PolicyError, match=f"in game 1 of the seed a, mine:Bot.{method}.*{message}"):
        play_games(trying(policy, key), [0])


def test_a_class_that_cannot_be_made_is_named(trying):
    class Needy(Policy):
        def __init__(self, depth): ...

    with pytest.raises(PolicyError, match=r"mine:Bot\(\) raised TypeError: .*'depth'"):
        play_games(trying(Needy), [0])


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("bots/own.py:Bot", "", "named as module:Class"),
        ("own:", "", "named as module:Class"),
        ("absent.own:Bot", "", "no module 'absent.own'"),
        ("own:Bot", "Bot = 3", "has no class 'Bot'"),
        ("own:Bot", "class Bot:\n def choose(self): ...", "no method 'vote'"),
        ("own:Bot", "\nimport absent", "No module named 'absent', at line 2 of .*own.py"),
        ("own:Bot", "class Bot(", r"SyntaxError: .*own.py, line 1"),
        ("own:Bot", "raise SystemExit", "importing own raised SystemExit, at line 1"),
    ],
)
def test_a_policy_that_cannot_be_loaded_says_why(tmp_path, monkeypatch, name, source, message):
    (tmp_path / "own.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(PolicyError, match=message):
        policy_named(name)
    sys.modules.pop("own", None)
