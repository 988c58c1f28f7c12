from random import Random

import pytest

from engine.contract import News, SeatView
from engine.odds import odds
from engine.superposition import bots
from engine.voting import Count, Thresholds

FORM = [
    {"key": "kill", "options": [1, 2, 3], "warnings": {"1": "", "2": ""}},
    {"key": "investigate", "options": [1, 2, 3], "warnings": {}},
]


@pytest.mark.parametrize(("percent", "kills", "votes"), [(20, {1, 2}, {1}), (90, {3}, {2})])
def test_a_bot_follows_its_own_odds_and_results(percent, kills, votes):
    news = [
        News(0, "odds", {"day": 1, "mafia": odds(percent, 100)}),
        News(0, "result", {"target": 1, "result": "mafia"}),
        News(0, "result", {"target": 2, "result": "town"}),
    ]
    view = SeatView(0, range(4), news)
    count = Count.of([], range(4), Thresholds(3, 3))
    chosen = [bots.choose(view, FORM, {}, Random(n)) for n in range(20)]
    assert {made["kill"] for made in chosen} == kills
    assert {made["investigate"] for made in chosen} == {3}
    assert {bots.vote(view, count, False, Random(n)).candidate for n in range(20)} == votes
