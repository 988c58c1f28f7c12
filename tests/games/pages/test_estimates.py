import html
import json
import re

import pytest
from django.test import Client
from django.utils import timezone

from engine.contract import Preset
from engine.simulation import BOTH_KINDS, Experiment, play_games
from games.jobs import estimates, sweeps
from games.models import Estimate
from tests.playing import Party


@pytest.fixture(autouse=True)
def _few_games_and_no_hurry(clock, monkeypatch):
    monkeypatch.setattr(estimates, "_MOST_GAMES", 50)
    monkeypatch.setattr(estimates, "_SECONDS", 600)


def ask(**changes):
    answer = Client().post("/new/estimate", Party.DEFAULTS | {"size": 9} | changes)
    return " ".join(answer.content.decode().split())


def test_the_form_never_waits_for_its_estimate_and_warns_of_a_lopsided_game():
    assert "You needn't wait" in ask(mafia=4)
    sweeps.sweep_estimates()
    answer = ask(mafia=4, auto_unvote="on")
    assert "heavily favours the mafia" in answer and "played by bots" in answer
    assert "fewer than half" in ask(mafia=5)
    assert Estimate.objects.count() == 1


def test_the_range_runs_from_one_kind_of_bot_to_the_other():
    ask(size=6)
    sweeps.sweep_estimates()
    estimate = Estimate.objects.get()
    preset = Preset(**estimate.set_up["preset"])
    experiments = [Experiment("superposition", preset, bots, estimate.key) for bots in BOTH_KINDS]
    least, most = sorted(2 * play_games(each, range(50)).wins["town"] for each in experiments)
    assert f"Town <strong>{least} to {most}%</strong>" in ask(size=6)


def test_an_estimate_that_runs_out_of_time_says_so_and_is_tried_another_day(clock, monkeypatch):
    monkeypatch.setattr(estimates, "_SECONDS", 0)
    ask()
    sweeps.sweep_estimates()
    assert "Too few games to tell" in ask()
    clock.move(days=2)
    assert "You needn't wait" in ask()


def test_an_estimate_that_fails_leaves_the_queue():
    preset = {"size": 3, "options": {}, "house_rules": {}}
    Estimate.objects.create(
        key="k", set_up={"variant": "gods", "preset": preset}, due_at=timezone.now()
    )
    sweeps.sweep_estimates()
    assert not Estimate.objects.exists()


@pytest.mark.parametrize("size", range(5, 17))
def test_the_even_set_up_that_is_offered_is_one_that_the_form_takes(size):
    offered = re.search(r'data-fills="([^"]*)"', ask(size=size, cops=""))[1]
    fields = {key: value for key, value in json.loads(html.unescape(offered)).items() if value}
    answer = ask(size=size, **fields)
    assert "These are the most even roles" in answer and "problem" not in answer


def test_no_even_set_up_is_offered_where_none_was_looked_for():
    assert "even" not in ask(size=17)
