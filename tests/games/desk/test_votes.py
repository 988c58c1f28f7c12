import pytest

from games.models import Move
from games.reads.entered_votes import digest_of_votes, entered_votes
from tests.games.desk.test_choices import end_night, enter
from tests.rosters import RosterGame

pytestmark = pytest.mark.django_db(transaction=True)
NAMES = ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"]


def first_day(variant):
    game = RosterGame("mod_run", NAMES, variant)
    enter(game, fill="")
    end_night(game)
    return game


def enter_votes(game, **fields):
    game.mod.do("run/votes", phase=game.phase.index, **fields)
    return [reason for _, reason in game.mod.get("run/").context["leftovers"]["flags"]]


def test_a_day_of_gods_is_pasted_corrected_reviewed_and_ended():
    game = first_day("gods")
    count = "Hal (5): Ada, Bo, Cy, Di, Eve\nAda (1): Zed"
    assert "No player is called “Zed”" in enter_votes(game, text=count)[0]
    stale = digest_of_votes(game.loaded)
    enter_votes(game, text=count, **{"vote-0": -1, "was-0": 7, "vote-5": 7, "was-5": ""})
    assert len(enter_votes(game, text=count)) == 1  # it is still in the box, and isn't read again
    assert "meanwhile" in enter_votes(game, **{"vote-0": 2, "was-0": 7})[0]
    review = game.mod.page("run/", review=game.phase.index)
    assert "The vote passes: <strong>Hal" in review
    day = game.phase.index
    assert "have changed" in game.mod.refused.do("run/end-day", phase=day, reviewed=stale)
    game.mod.do("run/end-day", phase=day, reviewed=digest_of_votes(game.loaded))
    votes = Move.objects.latest("number").event["votes"]
    assert [voter for voter, target in votes.items() if target == "7"] == list("12345")


def test_a_later_count_takes_away_the_votes_that_it_leaves_out():
    game = first_day("superposition")
    enter_votes(game, text="Hal (2): Ada, Bo\nAda (1): Cy")
    assert enter_votes(game, text="Hal (1): Bo")[0].endswith("earlier votes stand: Cy.")
    assert entered_votes(game.loaded) == {1: 7, 2: 0}
    assert "The lead is tied" in game.mod.page("run/")
    assert enter_votes(game, text="Vote count\nGus (3): Ada, Bo, Di") == []
    assert entered_votes(game.loaded) == {0: 6, 1: 6, 3: 6}
    assert 'value="6" checked' in " ".join(game.mod.page("run/").split())
    assert game.phase.is_open and not game.loaded.count.votes
