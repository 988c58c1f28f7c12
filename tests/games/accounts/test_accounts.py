import re

import pytest
from django.conf import settings
from django.core import mail
from django.test import Client

from games import limits
from games.jobs import sweeps
from games.models import Game, User
from tests.openings import first_day
from tests.playing import Party, Person, unindented

pytestmark = pytest.mark.usefixtures("clock")
PASSWORD = "a long enough phrase"


def sign_up(client, username, email=""):
    fields = {"username": username, "email": email, "password1": PASSWORD, "password2": PASSWORD}
    return client.post("/sign-up/", fields)


def confirm_address():
    sweeps.sweep_mail()
    Client().post(re.search(r"/confirm-email/\S+", mail.outbox.pop().body)[0])


def sign_in(client, username, password=PASSWORD):
    return client.post("/sign-in/", {"username": username, "password": password})


def private_link(person):
    return re.search(r"/go/[\w-]+/", person.client.get("/account/").content.decode())[0]


def test_a_guest_carries_on_from_another_device_until_the_link_is_replaced():
    party = Party(people=2)
    link = private_link(party["Bo"])
    phone = Person("Bo", party)
    assert phone.client.get(link, {"next": "https://other.example/"}).url == "/"
    assert phone.seat.name == "Bo"
    party["Bo"].client.post("/account/new-link")
    assert Client().get(link).status_code == 404
    assert phone.client.get("/account/").status_code == 302
    assert party["Bo"].client.get("/account/").status_code == 200


def test_a_link_asks_before_it_replaces_whoever_is_signed_in():
    party = Party(people=2)
    link = private_link(party["Bo"])
    assert "Carry on as Bo?" in unindented(party["Ada"].client.get(link).text)
    assert party["Ada"].user.name == "Ada"
    party["Ada"].client.post(link)
    assert party["Ada"].user.name == "Bo"


def test_a_request_that_was_on_its_way_at_sign_in_does_not_sign_the_guest_out():
    party = Party(people=1, access="invitation")
    guest = party.stranger().arrive()
    late = party.stranger()
    late.client.cookies.load({"qm_session": guest.client.cookies["qm_session"].value})
    guest.do("join", name="Bo")
    assert settings.SESSION_COOKIE_NAME not in late.get("catch-up").cookies


def test_a_guest_turns_into_an_account_and_keeps_their_seat():
    party = Party(people=2)
    link = private_link(party["Bo"])
    assert sign_up(party["Bo"].client, "bo99").status_code == 302
    assert Client().get(link).status_code == 404
    laptop = Person("Bo", party)
    sign_in(laptop.client, "Bo99")
    assert laptop.seat == party["Bo"].seat
    assert "already exists" in sign_up(Client(), "BO99").content.decode()


def test_a_game_for_accounts_only():
    host = Client()
    sign_up(host, "ada")
    url = host.post("/new/", Party.DEFAULTS | {"size": 6, "accounts_only": "on"}).url
    assert "accounts only" in Client().post(url + "join", {"name": "Bo"}).content.decode()


def test_sign_in_is_throttled_for_one_name_and_not_for_the_room():
    for name in ("ada", "bo"):
        sign_up(Client(), name)
    for _ in range(10):
        sign_in(Client(), "ada", "wrong")
    assert sign_in(Client(), "ada").status_code == sign_in(Client(), "ADA").status_code == 429
    assert sign_in(Client(), "bo").status_code == 302


def test_a_password_can_be_reset():
    sign_up(Client(), "ada", "ada@example.com")
    confirm_address()
    client = Client()
    client.post("/forgot/", {"email": "ada@example.com"})
    form = client.get(re.search(r"/reset/\S+", mail.outbox[0].body)[0]).url
    client.post(form, {"new_password1": "another good one", "new_password2": "another good one"})
    assert sign_in(client, "ada", "another good one").status_code == 302


def test_an_export_has_ones_own_words_and_nobody_elses():
    party = Party().to_day()
    party["Ada"].post("Mine")
    party["Bo"].post("Theirs")
    party["Ada"].do("note", seat=1, text="Shifty")
    (game,) = party["Ada"].client.get("/account/export").json()["games"]
    assert [post["text"] for post in game["posts"]] == ["Mine"]
    assert game["notes"] == [{"about__name": "Bo", "text": "Shifty"}]
    assert "odds" in [entry["kind"] for entry in game["notebook"]]


def test_a_deleted_accounts_game_stays_whole_under_a_placeholder(clock):
    party = first_day(size=4, mafia=1)
    party["Ada"].post("My case")
    assert party["Ada"].client.post("/account/delete").status_code == 409
    party["Ada"].client.post("/account/delete", {"sure": "Delete"})
    page = party["Bo"].page()
    assert "My case" in page and "Deleted player 1" in page
    assert not re.search(r"\bAda\b", page)
    assert not User.objects.filter(name="Ada").exists()
    clock.wait(days=60)
    assert party.game.status == "ended"


def test_a_profile_shows_finished_games_and_keeps_private_ones_private(clock):
    party = Party(size=4, mafia=1, title="Hush", access="invitation")
    party.start().play_to_the_end(clock)
    ada = party["Ada"]
    url = party["Ada"].user.get_absolute_url()
    assert f"{int(ada.seat.won)} won of 1" in ada.client.get(url).content.decode()
    assert "Hush" not in Client().get(url).content.decode()


def test_past_a_limit_the_answer_is_clear_and_it_passes(clock):
    party = first_day()
    for _ in range(limits.POSTS.most):
        party["Ada"].post("Again")
    assert (
        party["Ada"].refused.post("Again")
        == "The limit is 60 posts and votes in 1 minute. Try again later."
    )
    party["Bo"].post("From the same address")
    clock.move(minutes=1)
    party["Ada"].post("Again")


def test_a_refused_post_counts_against_the_limit():
    party = Party().to_day()
    for _ in range(limits.POSTS.most):
        assert party["Ada"].refused.post(" ") == "Write something first."
    assert "The limit is 60" in party["Ada"].refused.post("Hello")


def test_cleaning_up_takes_only_what_was_abandoned(clock):
    played = first_day(pace="classic")
    _ = Party(people=1, names=["Lonely"])
    Client().post("/practice")
    clock.move(days=6)
    sweeps.clean_up()
    assert Game.objects.count() == 3
    clock.move(days=25)
    sweeps.clean_up()
    assert list(Game.objects.all()) == [played.game]
    assert User.objects.count() == 6
