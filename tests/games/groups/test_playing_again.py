"""A table plays again as a group."""

import pytest
from django.test import Client

from games.groups.actions import again, members, settings
from games.groups.actions.lobby import open_lobby
from games.groups.actions.locking import locked
from games.models import Game, Group, Notice
from games.reads.settings import Settings
from games.refusals import Code, Refusal
from tests.callers import Caller
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")

BUTTON = ">Play again</button>"
IS_OPEN = "lobby is open"


def end(game):
    Game.objects.filter(pk=game.pk).update(status="abandoned", ended_at=game.created_at)


def finished(size=5, people=3, **how):
    party = Party(size, people=people, **{"mafia": 1, "access": "invitation"} | how).start()
    end(party.game)
    return party


def at(person, game, action, **fields):
    """Does something at another game than their party's."""
    here, person.party.url = person.party.url, game.get_absolute_url()
    try:
        return person.do(action, **fields)
    finally:
        person.party.url = here


def start(host, game):
    at(host, game, "add-bots")
    at(host, game, "start")


def names(game):
    return [seat.own_name for seat in game.seats.filter(is_bot=False)]


def newcomer(party, game, name="Zed"):
    """They come by that game's own link."""
    person = party.stranger()
    person.client.get(f"/join/{game.invite_key}/")
    at(person, game, "join", name=name)
    return person


@pytest.mark.parametrize("access", ["public", "invitation"])
def test_the_table_becomes_a_group_that_its_host_organises(access):
    party = finished(access=access)
    party["Bo"].do("play-again")
    group = Group.objects.get()
    assert [(m.name, m.is_organiser) for m in group.members.all()] == [
        ("Ada", True),
        ("Bo", False),
        ("Cy", False),
    ]
    assert (group.name, group.is_listed) == ("Ada's group", False)
    assert (party.game.predates_group, party.next_game.predates_group) == (True, False)
    assert group.get_absolute_url() in party["Cy"].page()
    assert group.get_absolute_url() not in party.stranger().arrive().page()


def test_a_table_whose_lobby_was_refused_is_a_group_that_can_ask_again(monkeypatch):
    def refuse(*_, **__):
        raise Refusal(Code.NOT_ALLOWED, "Not now.")

    party = finished()
    with monkeypatch.context() as patch:
        patch.setattr(again, "open_lobby", refuse)
        assert party["Bo"].refused.do("play-again")
    assert Group.objects.get().games.count() == 1
    assert BUTTON in party["Cy"].page()
    party["Cy"].do("play-again")
    assert (Group.objects.get().members.count(), names(party.next_game)) == (3, ["Cy"])


def test_whoever_taps_first_is_not_the_host():
    party = finished()
    party["Bo"].do("play-again")
    lobby = party.next_game
    assert (lobby.host, lobby.title, names(lobby)) == (party["Ada"].user, "Ada's game", ["Bo"])
    with pytest.raises(AssertionError, match="Only the host"):
        at(party["Bo"], lobby, "cancel")
    party["Ada"].do("play-again")
    with pytest.raises(AssertionError, match="host is here"):
        at(party["Bo"], lobby, "host-instead")
    start(party["Ada"], lobby)


def test_a_group_can_play_without_its_organiser():
    party = finished()
    url = party["Bo"].do("play-again")["go"]
    page = party["Bo"].client.get(url).content.decode()
    assert "Host this game instead" in page and "leaving cancels" not in page
    for _ in range(2):
        at(party["Bo"], party.next_game, "host-instead")
    assert party.next_game.title == "Bo's game"
    start(party["Bo"], party.next_game)
    end(party.next_game)
    party["Bo"].do("play-again")
    third = Game.objects.latest("pk")
    assert (third.host, third.title) == (party["Ada"].user, "Ada's game")


def test_no_seat_is_promised_once_the_next_game_has_started():
    party = finished()
    party["Ada"].do("play-again")
    assert IS_OPEN in party["Bo"].page()
    before = party.game.last_event
    start(party["Ada"], party.next_game)
    assert party.game.last_event > before  # so an open ending is drawn again
    page = party["Bo"].page()
    assert "started without you" in page
    assert BUTTON not in page and IS_OPEN not in page
    assert "started without you" in party["Bo"].refused.do("play-again")
    assert not Notice.objects.filter(topic="rematch", is_read=False).exists()
    assert party["Ada"].do("play-again")["go"] == party.next_game.get_absolute_url()
    answer = Caller(party, party["Bo"]).post("play-again").json()
    assert (answer["code"], answer["you"]["seat"]) == (party.next_game.code, None)


def test_an_older_game_leads_to_the_same_lobby():
    party = finished()
    party["Ada"].do("play-again")
    second = party.next_game
    start(party["Ada"], second)
    end(second)
    url = at(party["Ada"], second, "play-again")["go"]
    assert party["Bo"].do("play-again")["go"] == url
    assert names(Game.objects.get(status="lobby")) == ["Ada", "Bo"]


def test_each_who_asks_is_seated_once_even_after_the_bots_came():
    party = finished()
    url = party["Ada"].do("play-again")["go"]
    newcomer(party, party.next_game, "Cy")
    at(party["Ada"], party.next_game, "add-bots")
    for name in ("Bo", "Bo", "Cy"):
        assert party[name].do("play-again")["go"] == url
    assert sorted(names(party.next_game)) == ["Ada", "Bo", "Cy", "Cy 2"]
    assert party.next_game.seats.count() == 5


def test_a_full_lobby_offers_its_reserves():
    party = finished(size=5, people=5)
    for person in party.people[:4]:
        url = person.do("play-again")["go"]
    newcomer(party, party.next_game)
    assert party["Eli"].do("play-again")["go"] == url
    assert "Join the reserves" in party["Eli"].client.get(url).content.decode()


@pytest.mark.parametrize("first", ["Ada", "Morgan"])
def test_the_mod_mods_again(first):
    party = finished(mod=True)
    for person in sorted([party.mod, party["Ada"]], key=lambda person: person.name != first):
        person.do("play-again")
    lobby = party.next_game
    assert (lobby.host, lobby.moderators.get().user) == (party.mod.user, party.mod.user)
    assert names(lobby) == ["Ada"]


@pytest.mark.parametrize("first", ["Ada", "Zed"])
def test_a_co_mod_who_comes_early_does_not_lead(first):
    party = finished(mod=True)
    co_mod = party.stranger("Zed")
    party.game.moderators.create(user=co_mod.user, role="co")
    for person in sorted([co_mod, party["Ada"]], key=lambda person: person.name != first):
        person.do("play-again")
    roles = dict(party.next_game.moderators.values_list("user__name", "role"))
    assert roles == {"Morgan": "lead", "Zed": "co"}


def test_a_co_mod_joins_the_next_desk_under_the_same_lead():
    client = Client()
    fields = {"mode": "mod_run", "name": "Morgan", "roster": "Ada, Bo, Cy, Di, Eve, Fay"}
    client.post("/new/", Party.DEFAULTS | fields)
    old = Game.objects.get()
    co_mod = Party(6, people=1).host
    old.moderators.create(user=co_mod.user, role="co")
    end(old)
    url = at(co_mod, old, "play-again")["go"]
    assert client.post(old.get_absolute_url() + "play-again").url == url
    roles = dict(Game.objects.latest("pk").moderators.values_list("user__name", "role"))
    assert roles == {"Morgan": "lead", "Ada": "co"}


def test_a_party_brings_its_bots_and_those_who_share_a_phone():
    party = Party(6, people=2, party=True)
    party["Bo"].do("add-friend", name="Zed")
    for _ in range(3):
        party.host.do("add-bot")
    party.host.do("start")
    end(party.game)
    for name in ("Bo", "Bo", "Ada"):
        party[name].do("play-again")
    lobby = party.next_game
    assert lobby.is_gathering
    assert (names(lobby), lobby.seats.filter(is_bot=True).count()) == (["Bo", "Zed", "Ada"], 3)


def test_practice_makes_no_group():
    client = Client()
    url = client.post("/practice", {"variant": "gods"}).url
    end(Game.objects.get())
    assert client.post(url + "play-again").url != url
    assert not Group.objects.exists()


def test_a_replaced_player_is_not_of_the_table():
    party = Party(5, people=3, mafia=1, access="invitation").start()
    party.stranger().arrive().do("join", wait="", name="Zed")
    party["Cy"].do("replace-me")
    end(party.game)
    assert "Only those who were in" in party["Cy"].refused.do("play-again")
    party["Ada"].do("play-again")
    assert [member.name for member in Group.objects.get().members.all()] == ["Ada", "Bo", "Zed"]


def test_a_removed_member_gets_no_seat_and_no_sight():
    party = finished()
    url = party["Ada"].do("play-again")["go"]
    group = Group.objects.get()
    members.remove_member(group, group.members.get(name="Cy"))
    cy = party["Cy"]
    assert BUTTON not in cy.page() and IS_OPEN not in cy.page()
    assert "removed you" in cy.refused.do("play-again")
    assert cy.get("screen/next/").status_code == cy.client.get(url).status_code == 404
    cy.client.get(f"/join/{party.next_game.invite_key}/")
    with pytest.raises(AssertionError, match="removed from this group"):
        at(cy, party.next_game, "join", name="Cy")


def test_someone_removed_from_the_lobby_is_told_so():
    party = finished()
    for name in ("Ada", "Bo"):
        party[name].do("play-again")
    at(party["Ada"], party.next_game, "remove", seat=1, name="Bo")
    assert "removed from this game" in party["Bo"].refused.do("play-again")


def with_a_newcomer(**how):
    """The group's second game is over, and Zed played in it."""
    party = finished(**how)
    party["Ada"].do("play-again")
    first, second = party.url, party.next_game
    zed = newcomer(party, second)
    start(party["Ada"], second)
    end(second)
    party.url = second.get_absolute_url()
    return party, zed, first


@pytest.mark.parametrize(("access", "is_member"), [("invitation", True), ("public", False)])
def test_a_newcomer_plays_again_but_a_public_game_is_no_way_into_the_group(access, is_member):
    party, zed, _ = with_a_newcomer(access=access)
    zed.do("play-again")
    assert names(party.next_game) == ["Zed"]
    assert Group.objects.get().members.filter(user=zed.user).exists() == is_member


def test_a_private_game_from_before_the_group_stays_its_players():
    _, zed, first = with_a_newcomer()
    zed.do("play-again")
    assert zed.client.get(first).status_code == 404


@pytest.mark.parametrize("link", ["the lobby's", "the group's"])
def test_a_replaced_link_leaves_the_lobby_to_members(link):
    party, zed, _ = with_a_newcomer()
    url = party["Ada"].do("play-again")["go"]
    if link == "the group's":
        with locked(party.game.group_id) as group:
            settings.replace_link(group)
    else:
        at(party["Ada"], party.next_game, "new-link")
    assert "Ask for the group's link" in zed.refused.do("play-again")
    assert zed.client.get(url).status_code == 404
    assert party["Bo"].do("play-again")["go"] == url


def test_an_old_invitation_does_not_follow_the_group_for_ever():
    party = finished()
    tv = party.stranger().arrive()
    party["Ada"].do("play-again")
    start(party["Ada"], party.next_game)
    end(party.next_game)
    party["Ada"].do("play-again")
    assert tv.get("screen/next/").status_code == 404


def test_any_member_opens_the_usual_game():
    party = finished()
    party["Ada"].do("play-again")
    at(party["Ada"], party.next_game, "cancel")
    with locked(party.game.group_id) as group:
        settings.set_usual(group, Settings.usual(party.game.variant).set_up_for(9))
        lobby = open_lobby(group, party["Cy"].user)
        assert open_lobby(group, party["Bo"].user) == lobby
    assert (lobby.size, lobby.host, names(lobby)) == (9, party["Ada"].user, ["Cy", "Bo"])


@pytest.mark.parametrize(("access", "told"), [("public", ["Bo"]), ("invitation", ["Bo", "Cy"])])
def test_a_stranger_who_did_not_play_again_is_left_in_peace(access, told):
    party = finished(access=access)
    for players in (["Ada", "Bo"], ["Ada"]):
        for name in players:
            party[name].do("play-again")
        lobby = Game.objects.get(status="lobby")
        start(party["Ada"], lobby)
        end(lobby)
    Notice.objects.all().delete()
    party["Ada"].do("play-again")
    assert sorted(notice.user.name for notice in Notice.objects.filter(topic="rematch")) == told
