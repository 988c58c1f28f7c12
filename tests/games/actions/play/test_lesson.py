"""What a party teaches: its lesson, and the coach of a first game."""

import re

import pytest

from games.models import Game
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")


def in_lesson(people=8, **settings):
    party = Party(8, people=people, party=True, **settings)
    for _ in range(8 - people):
        party.host.do("add-bot")
    party.host.do("start")
    return party


def coaching(person):
    coach = re.search(r'<aside class="coach".*?</aside>', person.get().text, re.DOTALL)
    return coach[0] if coach else ""


@pytest.mark.parametrize(("variant", "first"), [("superposition", "night"), ("gods", "setup")])
def test_a_party_starts_when_its_lesson_ends(clock, variant, first):
    party = in_lesson(people=2, variant=variant)
    for page in (party["Bo"].get().text, party.stranger().arrive().get("screen/").text):
        assert "data-slides" in page
        assert "data-countdown" not in page
        assert ">Confirm<" not in page
    party["Bo"].do("confirm")
    clock.wait(seconds=55)
    assert party.phase.is_welcome
    clock.wait(seconds=5)
    assert party.phase.kind == first


def test_only_the_host_repeats_or_skips_it_and_a_second_skip_does_nothing(clock):
    party = in_lesson()
    assert "Only the host" in party["Bo"].refused.do("skip-lesson")
    clock.wait(seconds=50)
    party.host.do("skip-lesson", repeat="")
    clock.wait(seconds=50)
    assert party.phase.is_welcome
    party.host.do("skip-lesson")
    night = party.phase
    party.host.do("skip-lesson")
    assert (party.phase.title, party.phase.due_at) == ("Night 0", night.due_at)
    assert "isn't playing" in party.host.refused.do("skip-lesson", repeat="")


def test_a_pause_holds_the_lesson(clock):
    party = in_lesson()
    party.host.do("host", pause="")
    clock.wait(seconds=90)
    assert "paused" in party.host.refused.do("skip-lesson")
    party.host.do("host", resume="")
    clock.wait(seconds=30)
    assert party.phase.is_welcome


def test_the_coach_speaks_of_each_thing_once_and_only_to_whom_it_happens():
    party = Party(8, party=True).start()
    ada, bo, *others = party.people
    assert "any role" in coaching(ada)
    bo.choose(kill=ada.name)
    for person in (ada, *others):
        person.choose(kill=others[0].name if person is ada else ada.name)
    assert "Argue aloud" in coaching(bo)
    assert "partly dead" in coaching(ada)
    assert "partly dead" not in coaching(bo)
    party.wagon("No lynch")
    assert "<p>" not in coaching(ada)


def test_the_coach_tells_of_the_first_cascade_and_not_of_the_second():
    party = Party(8, party=True).to_day()
    assert "100% dead" not in coaching(party.host)
    party.wagon(party.living[-1].name)
    scene = party.game.posts.get(topic="superposition/death_scene")
    scene.data["deaths"] = scene.data["deaths"][:1] * 2
    scene.save()
    assert "100% dead" in coaching(party.host)
    party.finish_forms()
    assert "100% dead" not in coaching(party.host)


def test_there_is_no_coach_in_a_second_game():
    earlier = Party(8, party=True).start()
    Game.objects.filter(code=earlier.code).update(status=Game.Status.ENDED)
    party = Party(8, party=True).start()
    earlier.game.seats.filter(name="Bo").update(user=party["Bo"].user)
    assert coaching(party["Ada"])
    assert not coaching(party["Bo"])


def test_a_partys_dawn_leaves_the_reminder_of_your_own_kill_to_your_card():
    page = Party(8, party=True).to_day()["Bo"].page()
    table, moments = page.split("data-moments")
    assert "you went after" in table
    assert "Day 1 dawns" in moments
    assert "you went after" not in moments


def test_a_partys_notices_that_its_screen_shows_are_marked():
    party = Party(8, party=True).start()
    notices = party["Bo"].get("catch-up", seat=0).json()["notices"]
    assert {notice["is_on_screen"] for notice in notices} == {True}


def test_a_partys_tv_and_ending_never_speak_of_worlds(clock):
    party = Party(5, party=True).start()
    tv = party.stranger().arrive()
    assert "world" not in tv.page("screen/").partition("<main")[2]
    party.play_to_the_end(clock)
    party.host.get("catch-up", only="story")
    ending = party.host.get("catch-up").json()["panels"]["ending"]
    for shown in (ending, tv.page("screen/").partition("<main")[2]):
        assert "That moved the odds most." in shown
        assert "world" not in shown


def test_a_party_of_gods_has_no_cal():
    party = Party(8, party=True, variant="gods").start()
    assert "Your Cal" not in party.host.page()
    party.finish_forms()
    for page in (party.host.page(), party.host.page("screen/")):
        assert not re.search(r"\bCal\b", page)


@pytest.mark.parametrize(
    ("change", "button", "has_lesson"),
    [
        ({}, {}, False),
        ({}, {"lesson": ""}, True),
        ({"add-friend": {"name": "Newcomer"}}, {}, True),
        ({"choose-variant": {"variant": "gods"}}, {}, True),
    ],
)
def test_the_next_game_has_a_lesson_only_if_it_is_needed_or_asked_for(change, button, has_lesson):
    party = Party(6, people=2, party=True)
    party.host.do("add-friend", name="Zed")
    assert "Start with the lesson" not in party.host.page()
    for _ in range(3):
        party.host.do("add-bot")
    party.host.do("start")
    Game.objects.update(status=Game.Status.ENDED)
    for person in party.people:
        person.do("play-again")
    again = party.next_game
    party.url = again.get_absolute_url()
    assert "Start with the lesson" in party.host.page()
    for action, fields in change.items():
        party.host.do(action, **fields)
    party.host.do("start", **button)
    assert again.phases.order_by("index").last().is_welcome == has_lesson


def test_phones_leave_the_lesson_to_a_screen_that_is_still_there(clock):
    party = Party(8, party=True)
    tv = party.stranger().arrive()
    assert "data-showing" in tv.page("screen/")
    tv.do("screen/showing")
    clock.wait(seconds=20)
    party.host.do("start")
    assert "Watch the screen" not in party["Bo"].page()

    events = party.game.last_event
    for _ in range(2):
        tv.do("screen/showing")
        clock.wait(seconds=5)
    assert "Watch the screen" in party["Bo"].page()
    assert party.game.last_event == events + 1
    party.host.do("skip-lesson")
    assert "data-showing" not in tv.page("screen/")
