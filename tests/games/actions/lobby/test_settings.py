from datetime import UTC, datetime, time

import pytest
from django.test import Client

from games.models import Game, Notice
from games.reads.settings import Settings
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")

FORUM = {"deadline_hour": "8 pm", "time_zone": "Europe/Paris", "post_cap": 30, "post_minimum": 5}


def form_of(party):
    """What the host's browser would send from a settings page opened now."""
    was = Settings.of(party.game)
    return Party.DEFAULTS | {"size": was.size, "title": was.title, "was": was.model_dump_json()}


def save(party, form, **changes):
    return party.host.client.post(f"{party.url}settings/", form | changes)


def test_those_seated_see_what_changed():
    party = Party(6, people=2)
    assert save(party, form_of(party), size=8, **FORUM).status_code == 302
    assert (party.game.size, party.game.deadline_hour) == (8, time(20))
    guest = party.people[1]
    page = guest.page()
    assert "Deadlines fall at 20:00, Europe/Paris time" in page
    assert "for 8 players" in page
    assert "for 6 players" in page
    assert "for 6 players" not in party.host.page()
    assert "The host changed the number of players, " in guest.client.get("/notices/").text
    assert "At most 30 posts" in guest.page("rules/")


def test_saving_twice_or_with_no_change_tells_nobody_more():
    party = Party(6, people=2)
    form = form_of(party)
    for changes in ({}, {"post_cap": 9}, {"post_cap": 9}):
        assert save(party, form, **changes).status_code == 302
    assert Notice.objects.filter(topic="settings").count() == 1


def test_an_old_form_undoes_nothing_and_overrules_only_when_sent_again():
    party = Party(6, people=1)
    old = form_of(party)
    save(party, old, post_cap=9)
    save(party, old, size=7)
    assert (party.game.post_cap, party.game.size) == (9, 7)
    form = save(party, old, post_cap=20).context["form"]
    assert "another change to the post cap" in form.non_field_errors()[0]
    assert party.game.post_cap == 9
    save(party, old, post_cap=20, was=form.was.model_dump_json())
    assert (party.game.post_cap, party.game.size) == (20, 7)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"post_cap": 3, "post_minimum": 4}, "4 posts under a cap of 3"),
        ({"pace": "live", "deadline_hour": "00:00"}, "not 2 minutes"),
        ({"variant": "gods", "size": 8, "has_graveyard": "on"}, "Nobody goes out in Gods"),
        ({"starts_at": "2001-01-01T20:00"}, "already passed"),
        ({"accounts_only": "on"}, "Create an account first"),
    ],
)
def test_what_cannot_work_is_refused_on_both_forms(fields, reason):
    party = Party(6, people=1)
    before = Settings.of(party.game)
    sent = form_of(party) | fields | {"sign_up_post": "Come and play"}
    for path in ("/new/", f"{party.url}settings/"):
        answer = party.host.client.post(path, sent)
        assert answer.status_code == 400
        assert reason in answer.text
        assert "Come and play" in answer.text
    assert Settings.of(Game.objects.get()) == before


def test_only_the_host_changes_settings_and_only_in_the_lobby():
    party = Party(6)
    form = form_of(party) | {"post_cap": 9}
    assert party.people[1].client.post(f"{party.url}settings/", form).status_code == 409
    party.start()
    assert "This game has started" in save(party, form).text
    assert party.game.post_cap is None


def test_bots_make_room_first_and_then_people_become_reserves():
    party = Party(8, people=6)
    party.host.do("add-bots")
    save(party, form_of(party), size=7)
    assert [seat.is_bot for seat in party.game.seats.all()] == [False] * 6 + [True]
    save(party, form_of(party), size=5)
    assert party.game.waiting.get().name == party.people[5].name


def test_starting_with_fewer_closes_the_gaps_and_suggests_the_mafia():
    party = Party(10, people=9, mafia=4)
    party.people[2].do("leave")
    assert "now has 8" in party.host.refused.do("start-with-these", players=9)
    party.host.do("start-with-these", players=8)
    game = party.game
    assert (game.in_play, game.size, game.options["mafia"]) == (True, 8, 2)
    assert [seat.number for seat in game.seats.all()] == list(range(8))


def test_a_start_time_is_read_in_the_games_zone():
    party = Party(6, people=1, starts_at="2099-07-01T20:00", time_zone="Europe/Paris")
    assert party.game.starts_at == datetime(2099, 7, 1, 18, tzinfo=UTC)
    assert 'value="2099-07-01T20:00"' in party.host.page("settings/")


@pytest.mark.parametrize(
    ("sent", "is_on"),
    [({}, True), ({"hammer": "false"}, False), ({"hammer": ["false", "on"]}, True)],
)
def test_the_hammer_is_on_unless_it_is_turned_off(sent, is_on):
    assert Party(6, people=1, **sent).game.house_rules["hammer"] is is_on


def test_only_its_host_can_start_from_an_earlier_game():
    party = Party(7, people=1, **FORUM)
    path = f"/new/?like={party.code}"
    assert party.host.client.get(path).context["form"]["post_cap"].value() == 30
    assert Client().get(path).context["form"]["post_cap"].value() is None


def test_playing_again_carries_the_settings():
    party = Party(6, people=2, has_graveyard="on", **FORUM)
    party.host.do("cancel")
    party.host.do("play-again")
    assert Settings.of(party.next_game) == Settings.of(party.game)
