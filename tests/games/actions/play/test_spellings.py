"""A fix that a writer takes teaches the site their spelling."""

import pytest

from games.models import FormerPlayer, Seat
from tests.openings import first_day

HALLY = "**vote: Hally**"


@pytest.fixture
def party(clock):
    return first_day(size=8, auto_unvote="on")


def send(person, route, text):
    sent = {"text": text, "phase": person.party.phase.index}
    headers = {"Accept": "application/json"}
    return person.client.post(person.party.url + route, sent, headers=headers).json()


def first_fix(person, text, route="preview"):
    return send(person, route, text)["fixes"][0]["text"]


@pytest.mark.parametrize("route", ["preview", "post"])
def test_a_taken_fix_is_remembered_for_its_writer_alone(party, route):
    ada = party["Ada"]
    ada.post(first_fix(ada, HALLY, route) + " And I mean it.")
    ada.vote("Bo")
    ada.post("[v]hally, again[/v]")
    assert party.votes == {"Ada": "Hal"}
    assert "Nobody here is called" in party["Bo"].refused.post(HALLY)


def test_an_offer_alone_teaches_nothing(party):
    ada = party["Ada"]
    fix = first_fix(ada, HALLY)
    send(ada, "preview", "On second thoughts")
    ada.post(fix)
    assert "Nobody here is called" in ada.refused.post(HALLY)


def test_a_fix_is_remembered_through_a_later_refusal(party):
    ada = party["Ada"]
    ada.refused.post(first_fix(ada, HALLY) + "\nvote: Bo")
    assert send(ada, "preview", HALLY)["effect"] == "This votes for Hal."


def test_a_fix_that_the_writer_went_back_on_is_forgotten(party):
    ada = party["Ada"]
    send(ada, "preview", first_fix(ada, HALLY))
    ada.post("**vote: Bo**")
    assert "Nobody here is called" in ada.refused.post(HALLY)


def test_a_word_for_no_lynch_is_remembered(party):
    ada = party["Ada"]
    ada.post(first_fix(ada, "**vote: skip**"))
    assert send(ada, "preview", "[v]Skip[/v]")["effect"] == "Your vote stays on nobody out."


def give_seat(person, name):
    seat = person.seat
    FormerPlayer.objects.create(seat=seat, tenure=seat.tenure, name=seat.name)
    Seat.objects.filter(pk=seat.pk).update(name=name, tenure=seat.tenure + 1)


def test_a_spelling_follows_its_seat_until_a_newcomer_has_that_name(party):
    ada = party["Ada"]
    ada.post(first_fix(ada, HALLY))
    give_seat(party["Hal"], "Zed")
    assert send(ada, "preview", HALLY)["effect"] == "Your vote stays on Zed."
    give_seat(party["Bo"], "Hally")
    assert send(ada, "preview", HALLY)["effect"] == "This votes for Hally."


def test_no_fix_is_offered_for_someone_who_is_out(party):
    Seat.objects.filter(pk=party["Hal"].seat.pk).update(out_since_post=1)
    assert send(party["Ada"], "preview", HALLY)["fixes"] == []
