"""What is sent again, copied or refused says how things stand."""

import pytest
from django.test import Client

from games.accounts.leaving import ban
from games.desk.pages.outbox import Outbox
from games.models import RoomCode, User
from tests.openings import first_day
from tests.playing import Party, Person
from tests.seat_links import LinkHolder, end_phase, with_links


def welcome_of(party, name):
    outbox = Outbox(party.loaded, "")
    messages = outbox.step(outbox.steps[-1]["number"])["messages"]
    return str(next(each["texts"] for each in messages if each["to"] == name))


def test_a_new_seat_link_is_sent_without_old_odds(clock):
    party = with_links()
    assert "Your odds" in welcome_of(party, "Ada")
    end_phase(party)
    party.mod.order("replace-link", about="Ada")
    assert "Your odds" not in welcome_of(party, "Ada")
    assert LinkHolder(party, "Ada").url in welcome_of(party, "Ada")


def test_a_count_copied_at_an_old_post_names_it(clock):
    party = first_day()
    party["Ada"].vote("Bo")
    post = party.game.last_post
    party["Cy"].vote("Bo")
    assert f"Vote count, Day 1, as of post {post}" in party["Ada"].page(f"posts/{post}/count/")


def test_jobs_filled_at_random_are_told_as_drawn(clock):
    party = Party(size=8, variant="gods").start()
    party["Ada"].do("choose", phase=party.phase.index, fill="", **{"choice-medic": 1})
    made = party.phase.submissions.get(seat__name="Ada").choices
    fields = {f"choice-{key}": seat for key, seat in made.items()}
    party["Ada"].do("choose", phase=party.phase.index, lock="", **fields)
    page = party.finish_forms()["Ada"].page("notebook/")
    assert page.count("was drawn for you") == len(made) - 1
    assert page.count("you chose <strong>") == 1


def test_jobs_filled_at_the_desk_are_told_as_drawn(clock):
    party = with_links(variant="gods", size=8)
    party.mod.do("run/enter", phase=party.phase.index, fill="on")
    end_phase(party)
    page = LinkHolder(party, "Ada").page()
    assert "was drawn for you" in page and "you chose <strong>" not in page


def test_the_room_code_of_a_cancelled_game_says_so(clock):
    party = Party(people=2, access="invitation")
    party.host.do("cancel")
    answer = Client().post("/room/", {"room": RoomCode.objects.get(game=party.game).code})
    assert "was cancelled" in answer.content.decode()


@pytest.mark.parametrize("steps", [["start"], ["cancel"], ["start", "abandon"]])
def test_a_private_game_stays_open_to_its_reserves(clock, steps):
    party = Party(mod=True, access="invitation", title="Needle")
    reserve = Person("Zed", party).arrive()
    reserve.do("join", wait="", name="Zed")
    phone = Person("Zed", party)
    phone.client.force_login(reserve.user, "django.contrib.auth.backends.ModelBackend")
    party.host.do(steps[0])
    if "abandon" in steps:
        party.mod.order("abandon", reason="Enough")
    assert ("You are on the waiting list" in phone.page()) == (steps == ["start"])
    assert "Needle" in phone.client.get("/").content.decode()


def test_a_spent_link_says_why(clock):
    party = Party(people=3)
    links = {person.name: person.user.sign_in_path() for person in party.people}
    party["Ada"].client.post("/account/new-link")
    User.objects.filter(name="Bo").update(is_guest=False)
    ban(party["Cy"].user)
    for name, why in {"Ada": "been replaced", "Bo": "become an account", "Cy": "banned"}.items():
        pasted = Client().post("/sign-in/link", {"link": links[name]}, follow=True)
        assert why in pasted.content.decode()
    assert "The host has replaced it" in Client().get("/join/spent/").content.decode()


def test_a_ban_is_told_to_its_person_alone(clock):
    party = first_day()
    ban(party["Bo"].user)
    assert "has banned" in party["Bo"].page()
    assert "has banned" not in party.stranger().page()
    ban(User.objects.create_user("zed", password="right horse"))
    for password, is_told in (("right horse", True), ("wrong horse", False)):
        answer = Client().post("/sign-in/", {"username": "Zed", "password": password})
        assert ("has banned" in answer.content.decode()) == is_told
