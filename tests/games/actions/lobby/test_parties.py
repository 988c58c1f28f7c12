"""A party: its lobby, and how its rules differ."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from engine.variants import VARIANTS
from games.actions.lobby.checks import check_opens
from games.kinds import PARTY_RULES
from games.models import Game
from games.reads.parties import MOST_PLAYERS, options_for, party_settings
from games.reads.settings import Settings
from tests.callers import Caller
from tests.playing import SCRIPTED, Party

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_a_party_is_as_large_as_those_who_came(variant):
    party = Party(7, people=6, party=True, variant=variant).to_day()
    assert party.game.size == 7
    assert party.game.day_length.total_seconds() == 240
    assert party.game.house_rules["auto_unvote"]


def test_the_death_scene_follows_the_vote_at_once_and_there_is_no_bah():
    party = Party(8, party=True).to_day()
    last = party.living[-1]
    party.wagon(last.name)
    assert last.seat.is_out
    assert "You are out" in last.refused.post("bah")


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=list(VARIANTS))
def test_every_number_of_players_has_roles_that_work(variant):
    rules = party_settings(variant).house_rules
    for size in range(variant.sizes[0], MOST_PLAYERS + 1):
        options = options_for(variant, size, {})
        check_opens(Game(variant_key=variant.key, size=size, options=options, house_rules=rules))
        assert variant.describe(options)


def test_a_party_needs_a_name():
    assert Client().post("/party", {"name": " "}).status_code == 409
    assert not Game.objects.exists()


def test_the_host_picks_the_game_and_adds_bots_until_there_are_enough():
    party = Party(4, party=True)
    assert "4 players" in party.host.page()
    assert "empty seat" not in party.host.page()
    assert "Only the host" in party["Bo"].refused.do("choose-variant", variant="gods")
    party.host.do("choose-variant", variant="gods")
    assert "needs 5 players" in party.host.refused.do("start")
    party.host.do("add-bot")
    party.host.do("remove", seat=1, name="Bo")
    party.host.do("add-bot")
    party.host.do("remove", seat=2, name=party.people[2].name)
    party.host.do("add-bot")
    party.host.do("choose-variant", variant="superposition")
    party.host.do("remove", seat=3, name=party.people[3].name)
    party.host.do("start")
    assert list(party.game.seats.values_list("number", flat=True)) == [0, 1, 2, 3]
    assert party.game.house_rules["scoreboard"] == "named"


def save_settings(party, **changes):
    was = Settings.of(party.game)
    fields = {"was": was.model_dump_json(), "title": was.title, "access": "invitation"}
    fields |= {"day": 4, "day_unit": "minutes", "night": 2, "night_unit": "minutes"}
    return party.host.client.post(party.url + "settings/", fields | was.house_rules | changes)


def test_what_the_host_chose_stays_for_the_next_party_and_the_rest_follows():
    party = Party(6, people=5, party=True)
    before = Settings.of(party.game)
    assert "Roles in Superposition" in party.host.page("settings/")
    assert save_settings(party).status_code == 302
    assert Settings.of(party.game) == before
    assert save_settings(party, mafia=20).status_code == 400
    assert save_settings(party, cops=0, day=3).status_code == 302
    party.start()
    assert party.game.options == options_for(party.game.variant, 6, {}) | {"cops": 0}

    Game.objects.update(status=Game.Status.ABANDONED)
    party.host.do("play-again")
    again = party.next_game
    assert again.is_gathering
    assert (again.options, again.day_length) == ({"cops": 0}, timedelta(minutes=3))
    assert [seat.is_bot for seat in again.seats.all()] == [False, True]
    assert party.host.get("screen/next/").url == again.get_absolute_url() + "screen/"


def test_the_host_adds_one_minute_however_often_it_is_sent():
    party = Party(8, party=True).to_day()
    day = party.phase
    seen = re.search(r'name="deadline" value="([^"]*)"', party.host.page())[1]
    for _ in range(2):
        party.host.do("add-a-minute", phase=day.index, deadline=seen)
    assert party.phase.due_at == day.due_at + timedelta(minutes=1)
    assert "The host added a minute." in party["Bo"].page()
    assert "Only the host" in party["Bo"].refused.do("add-a-minute", phase=day.index)
    assert "Too late" in party.host.refused.do("add-a-minute", phase=day.index - 1)


def test_no_other_game_has_the_extra_minute():
    party = Party().to_day()
    assert "party" in party.host.refused.do("add-a-minute", phase=party.phase.index)


def test_nobody_is_picked_only_once_the_player_picks_it():
    party = Party().start()
    nobody = r'name="choice-(\w+)" value="" checked'
    page = party.host.page()
    assert not re.search(nobody, page)
    key = re.search(r'name="choice-(\w+)"', page)[1]
    party.host.do("choose", phase=party.phase.index, **{f"choice-{key}": ""})
    assert re.findall(nobody, party.host.page()) == [key]


def test_a_friend_on_the_phone_is_named_until_they_have_chosen():
    party = Party(6, people=5, party=True)
    party.host.do("add-friend", name="Zed")
    party.start()
    assert "has a turn to take" in party.host.page()
    party.host.do("choose-for", seat=party.number("Zed"), phase=party.phase.index, lock="")
    assert "has a turn to take" not in party.host.page()


@pytest.mark.parametrize("variant", list(VARIANTS))
def test_on_one_device_someone_can_leave_and_the_game_can_be_ended(variant):
    client = Client()
    roster = "Ada, Bo, Cy, Di, Eve, Fay, Gus, Hal"
    fields = {"mode": "one_device", "roster": roster, "variant": variant}
    url = client.post("/new/", Party.DEFAULTS | fields).url
    assert (
        "problem" not in client.post(url + "leave-the-table", {"seat": 1}, headers=SCRIPTED).json()
    )
    game = Game.objects.get()
    assert game.seats.get(number=1).fate.endswith("left")
    assert "Someone has to leave" in client.get(url).content.decode()
    client.post(url + "end-game")
    assert Game.objects.get().status == "abandoned"
    client.post(url + "play-again")
    again = Game.objects.exclude(pk=game.pk).get()
    assert ", ".join(seat.name for seat in again.seats.all()) == roster.replace("Bo, ", "")


def test_a_party_is_played_over_the_api():
    party = Party()
    ada = Caller(party, party["Ada"])
    assert ada.post("/games", party=True, size=8).json()["code"] == "invalid"
    game = ada.post("/games", party=True, variant="gods").json()
    assert game["mode"] == "party"
    party.url = f"/games/{game['code']}/"
    assert ada.post("settings", variant="superposition", options={"cops": 0}).status_code == 200
    assert ada.post("start").json()["code"] == "seats_empty"
    for _ in range(4):
        ada.post("add-bot")
    ada.post("start")
    assert ada.get().json()["size"] == 5
    assert party.game.options == options_for(party.game.variant, 5, {"cops": 0})
    party["Ada"].do("skip-lesson")
    night = party.phase
    ada.post("host/add-a-minute", phase=night.index)
    assert party.phase.deadline == night.deadline + timedelta(minutes=1)


def test_the_live_pace_keeps_the_traditional_rules():
    party = Party()
    code = Caller(party, party["Ada"]).post("/games", pace="live").json()["code"]
    game = Game.objects.get(code=code)
    assert game.day_length == timedelta(minutes=8)
    assert not any(game.house_rules.get(rule) == value for rule, value in PARTY_RULES.items())


def test_only_a_full_party_starts_without_its_host(clock):
    party = Party(4, party=True)
    clock.wait(minutes=3)
    assert "Only the host" in party["Bo"].refused.do("start")
    party.host.do("add-bots")
    clock.wait(minutes=3)
    party["Bo"].do("start")
    assert party.game.in_play
    assert party.game.size == MOST_PLAYERS
