"""A role is one file. This one is defined here, and the site plays it with no other change."""

import pytest
from django.test import Client

from engine.contract import QuestionWords
from engine.house_rules import HouseRule
from engine.superposition.roles.role import Role
from engine.superposition.roles.table import ROLES
from games.jobs import replays
from games.jobs.replay_parts import pack, parts_of
from games.models import Event, Move
from games.reads.records import export_record
from tests.games.desk.test_choices import answers, enter
from tests.playing import Party
from tests.rosters import RosterGame


class Witch(Role):
    key = "witch"
    option = HouseRule("witch", False, "There is a witch", "Everyone may poison.", format=2)
    record_key = "poisonings"
    questions = {
        "poison": QuestionWords(
            "Poison", "They die where you are the witch.", "Nobody", verbs=("poison",)
        )
    }
    title = "witch"
    named = "the witch"
    verb = "poison"
    deed = "{name} poisons {targets}"
    blurb = "Poisons a player"
    ability = "Each night you may poison another player, who dies where you are the witch."
    example = "Ada poisons Bo, who is then dead wherever Ada is the witch."

    def act(self, tonight, picks):
        for witch, (target,) in picks.items():
            theirs = tonight.worlds.holders(self.key)[witch]
            tonight.worlds = tonight.worlds.killing({target: theirs})


@pytest.fixture(autouse=True)
def _with_a_witch(monkeypatch):
    monkeypatch.setitem(ROLES, "witch", Witch())
    monkeypatch.setattr(replays, "work_out", _in_this_process)


def _in_this_process(raw, budget):
    """No other has heard of the witch."""
    return {name: pack(data) for name, data in parts_of(raw, budget.events)}


def test_it_is_offered_explained_played_and_replayed(clock):
    assert "Poisons a player" in Client().get("/new/").content.decode()
    assert Witch.example in Client().get("/rules/").content.decode()

    party = Party(size=5, mafia=1, witch="on").start()
    assert "They die where you are the witch." in party["Ada"].page()
    party["Ada"].choose(poison="Bo")
    party.finish_forms()
    # Ada is the witch in one world of five.
    odds = Event.objects.filter(seat=party["Bo"].seat, kind="odds").latest("pk").data
    assert odds["dead"]["permille"] == 200
    assert "Poison: you chose <strong>Bo</strong>" in party["Ada"].page("notebook/")

    party.play_to_the_end(clock)
    record = export_record(party.loaded)
    assert record["roles"] == ["witch"]
    assert record["events"][0]["poisonings"] == {"Ada": "Bo"}
    replay = party["Ada"].page("replay/", step=1)
    assert "Verified" in replay
    assert "poison" in replay.lower()
    assert "witch" in party["Ada"].page("replay/worlds/").lower()


def test_bots_play_it_and_a_mod_can_paste_it(clock):
    Party(size=5, people=1, mafia=1, witch="on").start()
    clock.wait(hours=24)
    assert len(Move.objects.earliest("number").event["poisonings"]) == 4

    game = RosterGame("mod_run", witch=True)
    enter(game, text="Ada: poison Bo")
    assert answers(game) == {"poison": 1}
