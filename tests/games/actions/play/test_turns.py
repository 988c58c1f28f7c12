"""One device passed round, and a friend who shares a phone."""

import re

import pytest

from games.accounts.leaving import ban, delete_account
from games.models import Game, Submission
from tests.playing import Party
from tests.records import NAMES
from tests.rosters import RosterGame

SECRETS = "data-secrets"


def open_turn(device_owner, name):
    number = device_owner.party.number(name)
    device_owner.client.post(f"{device_owner.party.url}turn/{number}/show")
    return device_owner.page(f"turn/{number}/")


def send(device_owner, name, route, **fields):
    party = device_owner.party
    sent = {"phase": party.phase.index} | fields
    return device_owner.client.post(
        f"{party.url}turn/{party.number(name)}/{route}", sent, follow=True
    )


def lock_everyone_in(party):
    for seat in party.loaded.living:
        send(party.host, seat.name, "choose", lock="")


def asked_for(party):
    found = re.search(r"I am (?:<bdi>)?\W?(\w+)", party.host.page())
    return found and found[1]


@pytest.fixture
def table(clock):
    return RosterGame("one_device")


@pytest.fixture
def lobby(clock):
    party = Party(size=6, people=2, pace="live")
    party.people[1].do("add-friend", name="Zed")
    return party


def test_secrets_show_once_for_each_tap_and_only_that_seats(table, clock):
    host = table.host
    assert SECRETS not in host.page("turn/0/")
    assert SECRETS in open_turn(host, NAMES[0])
    assert SECRETS not in host.page("turn/0/")
    host.client.post(f"{table.url}turn/0/show")
    assert SECRETS not in host.page("turn/1/")
    host.client.post(f"{table.url}turn/0/show")
    clock.move(minutes=1)
    assert SECRETS not in host.page("turn/0/")


def test_nobody_else_has_a_turn_or_ends_the_day(table):
    other = table.stranger("Olive").arrive()
    assert other.client.post(f"{table.url}turn/0/show").status_code == 404
    assert "Nobody shares" in other.refused.do("choose-for", seat=0, phase=1, lock="")
    lock_everyone_in(table)
    assert "passed round" in other.refused.do("end-day", phase=2, lynch=0)
    assert "no waiting list" in other.refused.do("join", name="Olive", wait="")


def test_everyone_reads_their_morning_before_the_day_can_be_entered(table):
    lock_everyone_in(table)
    for name in NAMES[:6]:
        assert asked_for(table) == name
        assert "Who is voted out?" not in table.host.page()
        assert "as of the morning of Day 1" in open_turn(table.host, name)
        send(table.host, name, "end")
    assert "Who is voted out?" in table.host.page()
    table.host.do("end-day", phase=2, lynch=0)
    assert table.phase.title == "Night 1"
    assert asked_for(table) == NAMES[1]


def test_a_form_that_lacks_questions_takes_as_many_taps(table):
    lock_everyone_in(table)
    table.host.do("end-day", phase=2, lynch=-1)
    forms = Submission.objects.filter(phase=table.phase)
    forms.filter(seat__number=0).update(questions=[])
    forms.filter(seat__number=1).update(questions=forms.get(seat__number=1).questions[1:])
    pages = [open_turn(table.host, name) for name in NAMES[:3]]
    shapes = {(*re.findall('data-question="(.*?)"', p), p.count('type="radio"')) for p in pages}
    assert len(shapes) == 1
    assert ["pretend" in page for page in pages] == [True, True, False]
    send(table.host, NAMES[0], "choose", lock="", **{"pretend-kill": 2})
    assert forms.get(seat__number=0, locked=True).choices == {}


def test_a_refused_form_comes_back_with_its_answers(clock):
    party = RosterGame("one_device", NAMES[:8], "gods")
    page = send(party.host, NAMES[0], "choose", lock="", **{"choice-medic": 3}).content.decode()
    assert "notice problem" in page
    assert re.search(r'name="choice-medic"\s+value="3"\s+checked', page)


def test_the_same_table_plays_again_and_is_listed_at_home(table):
    assert table.url in table.host.client.get("/").content.decode()
    for _ in range(20):
        if table.game.in_play and table.phase.is_day:
            table.host.do("end-day", phase=table.phase.index, lynch=table.loaded.living[0].number)
        elif table.game.in_play:
            lock_everyone_in(table)
    assert table.host.do("play-again")["go"] == table.host.do("play-again")["go"]
    again = table.next_game
    assert again.kind.is_passed_round
    assert [seat.name for seat in again.seats.filter(device_owner=table.host.user)] == list(
        NAMES[:6]
    )


def test_the_game_is_abandoned_when_its_devices_account_goes(table):
    delete_account(table.host.user)
    assert table.game.status == Game.Status.ABANDONED


def test_a_friend_comes_and_goes_with_their_phone(lobby):
    ada, device_owner = lobby.people
    assert "too like" in device_owner.refused.do("add-friend", name="zed")
    assert "isn't sharing" in ada.refused.do("remove-friend", name="Zed")
    ada.do("remove", seat=1, name=device_owner.name)
    assert lobby.loaded.names == [ada.name]


def test_a_slow_game_takes_no_friends(clock):
    assert "live game" in Party(people=2).host.refused.do("add-friend", name="Zed")


def test_a_shared_phones_own_pages_hold_no_secrets(lobby, clock):
    ada, device_owner = lobby.people
    lobby.start()
    assert 'name="choice-' in ada.page()
    assert 'name="choice-' not in device_owner.page()
    assert 'name="choice-' in open_turn(device_owner, device_owner.name)
    send(device_owner, "Zed", "choose", lock="")
    send(device_owner, device_owner.name, "choose", lock="", **{"choice-investigate": 0})
    ada.choose(investigate="Zed")
    clock.wait(seconds=60)  # for the bots
    for page in ("", "notebook/", "catch-up"):
        assert "you are the cop" in ada.page(page)
        assert "you are the cop" not in device_owner.page(page)
    assert "you are the cop" in open_turn(device_owner, device_owner.name)

    device_owner.do("vote-for", seat=lobby.number("Zed"), phase=2, candidate=0)
    assert lobby.votes["Zed"] == ada.name
    assert "this device" in device_owner.refused.do("vote-for", seat=0, phase=2, candidate=1)


def test_a_friends_seat_opens_when_the_phone_leaves(lobby, clock):
    device_owner = lobby.people[1]
    lobby.start()
    ban(device_owner.user)
    friend = lobby.game.seats.get(name="Zed")
    assert (friend.device_owner, friend.opened) == (None, "no_device")
    clock.wait(seconds=lobby.game.night_length.total_seconds())
    assert lobby.game.seats.get(pk=friend.pk).is_bot


def test_a_replaced_device_owner_loses_the_friends_secrets(lobby, clock):
    device_owner = lobby.people[1]
    lobby.start()
    device_owner.do("replace-me")
    clock.wait(seconds=lobby.game.night_length.total_seconds())
    assert device_owner.client.post(f"{lobby.url}turn/2/show").status_code == 404
    assert lobby.game.seats.get(number=2).opened == "no_device"


def test_a_silent_friend_is_prodded(clock):
    party = Party(size=6, people=5, pace="live")
    party.host.do("add-friend", name="Zed")
    party.start()
    for length in (party.game.night_length, party.game.day_length, party.game.night_length):
        clock.wait(seconds=length.total_seconds())
    assert party.game.seats.get(name="Zed").prods == 1
