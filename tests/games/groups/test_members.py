"""Who is in a group, who may see it, and who runs it."""

import logging

import pytest
from django.db.models import F
from django.test import Client

from games import limits
from games.accounts.leaving import ban, delete_account
from games.accounts.personal_data import personal_data
from games.groups import urls
from games.jobs.cleaning import clean_up
from games.models import Group, Usage, User
from quantum_mafia.logs import JsonFormatter
from tests.games.accounts.test_accounts import sign_in, sign_up
from tests.games.accounts.test_personal_data import tables_that_hold
from tests.games.actions.test_races import at_once
from tests.games.views.test_keyed_links import link_in, opened
from tests.groups import Club
from tests.playing import SCRIPTED, Person, Refused, unindented

pytestmark = pytest.mark.usefixtures("clock")

ROUTES = [str(route.pattern) for route in urls._group if hasattr(route, "name")]
FOR_MEMBERS = {"", "join", "leave", "take-over", "play", "answer", "next-game.ics"}


def test_a_guest_joins_by_a_link_whose_key_is_in_no_path_or_log():
    club = Club(size=1)
    visitor = Client()
    page = opened(link_in(club.host.client.get(club.home).text, "join-group"), visitor)
    assert "Thursdays" in page.text and "Ada" not in page.text
    path = page.request["PATH_INFO"]
    for _ in range(2):
        assert visitor.post(path, {"name": " Bo "}).url == club.home
    assert [member.name for member in club.group.members.all()] == ["Ada", "Bo"]
    assert visitor.get(path).url == club.home
    record = logging.makeLogRecord({"msg": f"GET {club.link} 200"})
    assert club.group.invite_key not in JsonFormatter().format(record)


@pytest.mark.parametrize(("name", "code"), [("ADA", "name_taken"), ("…", "bad_name")])
def test_a_refused_name_leaves_no_guest_behind(name, code):
    club = Club(size=1)
    assert Client().post(club.link, {"name": name}, headers=SCRIPTED).json()["code"] == code
    assert User.objects.count() == 1


def test_two_who_want_the_last_place_do_not_both_get_it(monkeypatch):
    club = Club(size=1)
    monkeypatch.setattr(limits, "MEMBERS_PER_GROUP", 2)
    link = club.link
    answers = at_once(*(lambda name=name: Client().post(link, {"name": name}) for name in "XY"))
    assert sorted(answer.status_code for answer in answers) == [302, 409]
    assert club.group.members.count() == 2


def test_a_private_group_is_missing_to_strangers_on_every_route():
    club = Club(size=1)
    club.plan(days=1)
    for client in (Client(), Club(size=1, name="Others").host.client):
        for route in ROUTES:
            statuses = {send(club.home + route).status_code for send in (client.get, client.post)}
            assert statuses - {405} == {404}, route
        assert "Thursdays" not in client.get("/groups/").text


def test_only_the_organiser_organises():
    club = Club(size=2)
    for route in set(ROUTES) - FOR_MEMBERS:
        send = club["Bo"].client.get if route.endswith("/") else club["Bo"].client.post
        assert send(club.home + route, headers=SCRIPTED).json()["code"] == "not_the_organiser"


def test_every_write_has_a_limit():
    club = Club(size=1)
    fields = club.DEFAULTS | {"size": 6, "time": "2999-01-01T20:00", "time_zone": "UTC"}
    writes = set(ROUTES) - {"", "manage/", "next-game.ics"}
    for route in sorted(writes, key=lambda route: route == "leave"):
        Usage.objects.all().delete()
        club.host.client.post(club.home + route, fields, headers=SCRIPTED)
        own = Usage.objects.exclude(key__startswith=limits.REFUSALS.what)
        assert own.update(count=F("count") + 10_000) == 1, route


def test_a_listed_group_needs_no_link_and_shows_none():
    club = Club().set_up().gather()
    club.ask(club.host, "describe", group_name="<b>Open</b> house", is_listed="on")
    visitor = Person("Zed", club)
    assert "&lt;b&gt;Open&lt;/b&gt; house" in visitor.client.get("/groups/").text
    page = visitor.client.get(club.home).text
    assert club.group.invite_key not in page and club.code not in page
    assert visitor.get().status_code == 404
    club.ask(visitor, "join", name="Zed")
    assert visitor.get().status_code == 200


def test_a_removed_member_loses_the_group_and_its_games_until_let_back_in():
    club = Club().set_up().gather()
    zed = club.newcomer("Zed")
    assert zed.get().status_code == 200
    club.about("Zed", "remove")
    assert zed.client.get(club.home).status_code == zed.get().status_code == 404
    assert "removed you from the group" in zed.client.get("/notices/").text
    assert zed.client.post(club.link, {"name": "Z"}, headers=SCRIPTED).json()["code"] == "barred"
    club.ask(club.host, "let-back-in", person=zed.user.pk)
    assert zed.client.post(club.link, {"name": "Zed"}).url == club.home


def test_a_replaced_link_admits_nobody_and_members_stay():
    club = Club(size=2)
    old = club.link
    club.ask(club.host, "new-link")
    assert Client().get(old).status_code == 404
    assert Client().post(old, {"name": "Zed"}, headers=SCRIPTED).json()["code"] == "link_gone"
    assert club.group.invite_key in club["Bo"].client.get(club.home).text


def test_handing_over():
    club = Club(size=3)
    club.about("Cy", "hand-over")
    assert club.organiser == "Cy"
    assert "now the group&#x27;s organiser" in club["Cy"].client.get("/notices/").text
    with pytest.raises(Refused, match="organiser"):
        club.about("Bo", "hand-over")


@pytest.mark.parametrize("how", ["leaves", "is banned", "is deleted"])
def test_the_longest_member_follows_an_organiser_who(how):
    club = Club(size=3)
    if how == "leaves":
        club.ask(club.host, "leave")
    else:
        (ban if how == "is banned" else delete_account)(club.host.user)
    assert club.organiser == "Bo"
    assert club.group.members.count() == 2


def test_a_group_closes_with_its_last_member():
    club = Club(size=1)
    link = club.link
    club.ask(club.host, "describe", group_name="Open", is_listed="on")
    club.ask(club.host, "leave")
    assert Client().get(link).status_code == Client().get(club.home).status_code == 404
    clean_up()
    assert not Group.objects.exists()


def test_a_guest_who_has_only_joined_is_not_cleaned_away(clock):
    club = Club(size=2)
    clock.move(days=40)
    clean_up()
    assert club.group.members.count() == 2


@pytest.mark.parametrize("is_in_already", [False, True])
def test_a_guest_who_signs_in_can_bring_their_place(is_in_already):
    club = Club(size=2)
    guest = club.host.user
    club.group.scores.create(user=guest, games=3)
    elsewhere = Client()
    sign_up(elsewhere, "lovelace")
    account = User.objects.get(username="lovelace")
    if is_in_already:
        elsewhere.post(club.link, {"name": "Lovelace"})
        club.group.scores.create(user=account, games=1)
    sign_in(club.host.client, "lovelace")
    assert "As the guest Ada" in unindented(club.host.client.get("/").text)
    assert club.group.members.get(is_organiser=True).user == guest, "not unasked"
    club.ask(club.host, "take-over")
    assert club.group.members.get(is_organiser=True).user == account
    assert club.group.members.count() == 2
    assert list(club.group.scores.values_list("user", "games")) == [(account.pk, 3 + is_in_already)]


def test_export_and_deletion_cover_groups():
    founder = Client()
    home = founder.post("/groups/", {"name": "Quillon"}).url
    group = Group.objects.get()
    Client().post(f"/join-group/{group.invite_key}/", {"name": "Bo"})
    user = User.objects.get(name="Quillon")
    group.scores.create(user=user, games=2)
    exported = personal_data(user)["groups"]
    assert exported["member_of"][0]["group__name"] == "Quillon's group"
    assert exported["scores"][0]["games"] == 2
    assert founder.get(home).status_code == 200
    delete_account(user)
    assert tables_that_hold(["Quillon"]) == set()
    assert not group.scores.exists()


def test_the_home_page_has_your_games_and_groups_and_then_the_open_lobbies():
    club = Club().set_up().gather()
    club.stranger("Zed")
    page = club.host.client.get("/").text
    places = [page.index(words) for words in ("Your games", "Your groups", "Open games", "<h1>")]
    assert places == sorted(places)


@pytest.mark.parametrize("others", [[], ["Cy"]])
def test_a_removed_host_does_not_keep_the_groups_lobby(others):
    club = Club().set_up()
    for name in ("Bo", *others):
        club.url = club.ask(club[name], "play").json()["go"]
    club["Bo"].do("host-instead")
    club.about("Bo", "remove")
    host = others[0] if others else "Ada"
    assert (club.game.host.name, club.game.title) == (host, f"{host}'s game")
    assert [seat.name for seat in club.game.seats.all()] == others
    assert club["Bo"].get().status_code == 404


def test_a_removed_reserve_gets_no_seat_and_no_sight():
    club = Club().set_up().gather()
    zed = club.newcomer("Zed")
    zed.do("join", wait="", name="Zed")
    club.about("Zed", "remove")
    club["Bo"].do("leave")
    assert club.game.seats.count() == 3
    assert zed.get().status_code == 404


def test_a_removed_member_plays_on_in_a_game_that_has_started():
    club = Club().set_up().gather()
    club.host.do("start")
    club.about("Bo", "remove")
    assert club.game.seats.filter(user=club["Bo"].user).exists()
