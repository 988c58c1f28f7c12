"""What a page is told when it catches up."""

import pytest

from tests.playing import Party


def notices(person, **query):
    return [each["text"] for each in person.get("catch-up", seat=0, **query).json()["notices"]]


@pytest.mark.parametrize("page", ["", "thread", "votes", "notebook"])
def test_a_danger_that_has_passed_is_not_told_late(clock, page):
    party = Party().to_day().wagon("Fay", short=1)
    assert notices(party["Fay"], page=page)[-1] == "You are one vote from going out."
    party["Ada"].vote("Bo")
    assert notices(party["Fay"], page=page) == ["Day 1 has begun."]


def test_nor_is_a_pause_that_is_over(clock):
    party = Party(mod=True).to_day()
    party.mod.order("pause")
    party.mod.order("resume")
    assert notices(party["Ada"]) == ["Day 1 has begun.", "The game has resumed."]


def test_the_votes_are_drawn_again_only_when_the_game_has_moved(clock):
    party = Party().to_day()
    ada = party["Ada"]
    first = ada.get("catch-up", page="votes").json()
    assert "The count now" in first["panels"]["votes"]
    assert "votes" not in ada.get("catch-up", page="votes", **first["cursors"]).json()["panels"]
    party.wagon("Fay")
    clock.wait(hours=1)
    later = ada.get("catch-up", page="votes", **first["cursors"]).json()
    assert "The count now" not in later["panels"]["votes"]


@pytest.mark.parametrize(("pace", "stays_awake"), [("live", True), ("daily", False)])
def test_only_a_live_games_players_stay_awake(clock, pace, stays_awake):
    party = Party(pace=pace).start()
    assert party["Ada"].get("catch-up").json()["stays_awake"] == stays_awake
    assert not party.stranger().get("catch-up").json()["stays_awake"]
