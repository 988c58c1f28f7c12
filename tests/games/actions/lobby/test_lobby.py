import pytest
from django.db import IntegrityError
from django.test import Client

from games.models import Game, Seat, User
from games.names import clean_name, look_alike
from games.refusals import Refusal
from tests.playing import Party, Person

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("Ada", "ADA"),
        ("Ada Lee", "adalee"),
        ("Ada", "A\u200bda"),
        ("Ada", "Аdа"),
        ("Ada", "Ａｄａ"),
        ("Ada", "Ada\u3164"),
        ("Bill", "BiII"),
        ("Bill", "ВILL"),
        ("Bob", "B0b"),
        ("Bob", "ʙᴏʙ"),
        ("Sam", "Sarn"),
        ("Nick", "Νick"),
        ("Νίκος", "νίκος"),
        ("Zoë", "Zoe"),
        ("Strauß", "STRAUSS"),
    ],
)
def test_names_that_look_alike(taken, twin):
    assert look_alike(clean_name(twin), [taken]) == taken


def test_names_that_differ():
    names = ["Al", "Alder", "Ian", "Jan", "李明", "李朋", "राम", "रमा", "P1", "P2", "P11", "Иван"]
    assert [name for name in names if look_alike(name, set(names) - {name})] == []


@pytest.mark.parametrize(
    "name", ["Mod", "m o d", "M0D", "Моd", "No lynch", "no-Iynch", "Nobody out", "", "…", "x" * 31]
)
def test_names_that_nobody_may_have(name):
    with pytest.raises(Refusal):
        clean_name(name)


def test_a_refused_name_leaves_no_guest_behind():
    party = Party(people=1)
    assert "too like “Ada”" in party.stranger().refused.do("join", name="a d a")
    assert User.objects.count() == 1


def test_the_database_keeps_seats_and_names_apart():
    seat = Party(people=1)["Ada"].seat
    for clash in ({"number": 0}, {"user": seat.user}, {"name_key": seat.name_key}):
        with pytest.raises(IntegrityError):
            Seat.objects.create(**{"game": seat.game, "number": 3, "name_key": "x"} | clash)


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ({"size": 3}, "greater than or equal to 4"),
        ({"size": 101}, "less than or equal to 100"),
        ({"mafia": 3}, "fewer than half"),
        ({"name": "Mod"}, "could be taken for the mod"),
        ({"pace": "custom"}, "A custom pace needs this length"),
        ({"pace": "custom", "day": 999, "day_unit": "days"}, "to 90 days"),
        ({"accounts_only": "on"}, "Create an account first"),
    ],
)
def test_a_bad_set_up_is_named_and_the_form_is_kept(fields, error):
    sent = Party.DEFAULTS | {"name": "Ada", "size": 6, "title": "Friday"} | fields
    page = Client().post("/new/", sent).content.decode()
    assert error in page
    assert 'value="Friday"' in page
    assert not Game.objects.exists()


def test_a_custom_pace():
    lengths = {"day": 2, "day_unit": "hours", "night": 90, "night_unit": "seconds"}
    game = Party(people=1, pace="custom", twilight=1, twilight_unit="minutes", **lengths).game
    assert [length.seconds for length in (game.day_length, game.night_length)] == [7200, 90]


def test_a_private_game_needs_its_link_and_the_link_can_be_replaced():
    party = Party(people=2, access="invitation")
    guest = party.stranger()
    old_link = f"/join/{party.game.invite_key}/"
    assert guest.get().status_code == 404
    assert party.game.title not in guest.client.get("/").content.decode()
    assert guest.arrive().get("qr.svg")["Content-Type"] == "image/svg+xml"
    party.host.do("new-link")
    assert guest.get().status_code == guest.client.get(old_link).status_code == 404
    assert party["Bo"].get().status_code == 200


def test_only_the_host_runs_the_lobby():
    party = Party(people=2)
    for action in ("add-bots", "cancel", "start", "new-link", "remove"):
        assert party["Bo"].refused.do(action, seat=0, name="Ada") == "Only the host can do that."
    assert "4 seats are still empty" in party.host.refused.do("start")


def test_removing_leaving_and_cancelling():
    party = Party(people=3)
    party.host.do("remove", seat=2, name="Cy")
    assert "You were removed" in party["Cy"].refused.do("join", name="Cy")
    assert party.host.refused.do("remove", seat=1, name="Cy") == "Cy has already left."
    party.host.do("leave")
    assert party.game.host == party["Bo"].user
    party["Bo"].do("add-bots")
    assert "full" in party.stranger().refused.do("join", name="Zed")
    party["Bo"].do("cancel")
    assert "was cancelled" in party["Ada"].page()


def test_the_game_starts_when_all_have_confirmed():
    party = Party(people=2)
    party.host.do("add-bots")
    party.host.do("start")
    welcome = party["Bo"].page()
    assert all(words in welcome for words in ("kill", "investigate", "you win when", "33.3%"))
    party["Ada"].do("confirm")
    assert party.phase.is_welcome
    party["Bo"].do("confirm")
    assert party.phase.title == "Night 0"


def test_an_unconfirmed_seat_opens_and_then_goes_to_a_bot(clock):
    party = Party(people=3)
    party.host.do("add-bots")
    party.host.do("start")
    party.host.do("confirm")
    clock.wait(hours=24)
    assert [seat.name for seat in party.loaded.open_seats] == ["Bo", "Cy"]
    party["Bo"].do("confirm")
    clock.wait(hours=24)
    assert [seat.is_bot for seat in party.loaded.seats.values()][:3] == [False, False, True]
    assert party.phase.title == "Night 0"


def test_home_lists_the_games_that_wait_for_you_first():
    playing = Party(size=5, title="Waiting").start()
    ada = playing["Ada"]
    ada.client.post("/new/", Party.DEFAULTS | {"size": 6, "title": "Newer"})
    page = ada.client.get("/").content.decode()
    assert page.index("Waiting") < page.index("Your turn: Choose") < page.index("Newer")
    assert "1 of 6 seats" in Person().client.get("/").content.decode()


def test_play_again_leads_everyone_to_one_new_lobby(clock):
    party = Party(size=5, access="invitation").start().play_to_the_end(clock)
    links = {person.client.post(party.url + "play-again").url for person in party.people}
    assert links == {party.next_game.get_absolute_url()}
    assert party["Eli"].client.get(links.pop()).status_code == 200
    assert party.next_game.preset == party.game.preset


def test_a_practice_visitor_is_asked_their_name_for_a_real_game():
    client = Client()
    client.post("/practice")
    assert "Your name" in client.get("/new/").content.decode()
    client.post("/new/", Party.DEFAULTS | {"size": 6, "name": "Ada"})
    assert (Game.objects.latest("pk").title, User.objects.get().name) == ("Ada's game", "Ada")
