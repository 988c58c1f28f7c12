"""Nothing on the shared screen is cut off or overlaps, whatever the table, the board and the TV.

Each game is played first, without a server. Chromium is then given the pages that it left.
"""

# ruff: noqa: F401, F811 - the fixtures of tests/games are imported
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.contrib.staticfiles import finders
from django.test import RequestFactory

from engine.draws import Draws
from games.models import Guess
from games.views import script_words
from tests.browser.chromium import chromium
from tests.games.conftest import clock, seed, transactional_db
from tests.playing import Party

pytestmark = pytest.mark.slow  # a sweep over tables and screens

TVS = [(1920, 1080), (1280, 720), (1024, 768)]
ONE_JOB = {
    "realm_mafia": 1,
    "realm_ghost": 0,
    "realm_medic": 0,
    "realm_necromancer": 0,
    "realm_priest": 0,
}
FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
ENDINGS = ("", " Smith", "_the_Unpronounceable_1987", "", " Wilma Featherstonehaugh-Ng")
# A screen that has just been opened passes over what has happened already.
SHOW_MOMENT = """(template) => {
  document.querySelector(".fuse")?.getAnimations()[0].finish();
  template.dataset.place = (window.place ?? 1e9) + 1;
  window.place = Number(template.dataset.place);
  document.dispatchEvent(new CustomEvent("game-changed"));
}"""


def names(size):
    return [f"P{number}{ENDINGS[number % len(ENDINGS)]}" for number in range(size)]


def faults_in(scenes):
    faults = {}
    with chromium() as browser:
        page = browser.new_page(reduced_motion="reduce")
        page.on("pageerror", lambda error: faults.update(script=error))
        page.route("**/*", lambda route: answer(route, scenes))
        page.route_web_socket("**/*", lambda socket: None)
        for scene in scenes:
            page.goto(f"http://localhost/{scene}")
            page.evaluate("document.fonts.ready")
            faults |= on_each_tv(page, ".arena", scene)
            for number, moment in enumerate(page.locator("[data-moments] template").all()):
                moment.evaluate(SHOW_MOMENT)
                faults |= on_each_tv(page, ".curtain > .moment", f"{scene}, moment {number}")
    return faults


def answer(route, scenes):
    path = urlsplit(route.request.url).path
    if path.startswith("/static/"):
        route.fulfill(path=finders.find(path.removeprefix("/static/")))
    elif path.startswith("/words/"):
        words = script_words.catalogue(RequestFactory().get(path), "en", checksum="")
        route.fulfill(body=words.content, content_type=words["Content-Type"])
    elif path[1:] in scenes:
        route.fulfill(body=scenes[path[1:]], content_type="text/html")
    else:
        route.abort()


def on_each_tv(page, selector, scene):
    faults = {}
    for width, height in TVS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")  # the page has heard of it
        if found := page.locator(selector).evaluate(FAULTS):
            faults[f"{scene} at {width}"] = found[:3]
    return faults


def screen(party):
    viewer = party.mod or party.host
    viewer.get("catch-up", only="story")
    return viewer.get("screen/").text


@pytest.mark.parametrize("size", [11, 32, 100])
def test_each_kind_of_scoreboard(clock, size):
    scenes = {}
    for board in ("shuffled", "numbered", "named"):
        party = Party(size, people=1, mod=True, mafia=size // 4, scoreboard=board).start()
        for seat, name in zip(party.game.seats.order_by("number"), names(size), strict=True):
            party.game.seats.filter(pk=seat.pk, is_bot=True).update(name=name)
        party.finish_forms()
        while not party.phase.is_day:
            clock.wait(seconds=5)
        scenes[board] = screen(party)
    assert faults_in(scenes) == {}


@pytest.mark.parametrize("size", [8, 20])
def test_a_party_with_odds_on_its_faces_and_many_best_guessers(clock, size):
    party = Party(size, party=True, names=names(size)).to_day()
    scenes = {"day": screen(party)}
    party.play_to_the_end(clock)
    game = party.game
    mafia = min(game.variant.mafia_at_end(game.ending_facts))
    for seat in game.seats.all()[: size // 2]:
        Guess.objects.create(seat=seat, tenure=seat.tenure, phase=party.phase, target=mafia)
    scenes["ending"] = screen(party)
    assert faults_in(scenes) == {}


@pytest.mark.parametrize("size", [8, 14, 20, 100])
def test_a_game_that_nearly_everyone_wins(clock, monkeypatch, size):
    party = Party(size, mod=True, names=names(size), mafia=1)
    scenes = {"lobby": screen(party)}
    scenes["night"] = screen(party.start())
    party.finish_forms()
    scenes |= a_crowded_vote(party)
    monkeypatch.setattr(Draws, "weighted", lambda self, worlds, kind, seat: [*worlds][-1])  # mafia
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    assert party.game.result == "town"
    scenes["ending"] = screen(party)
    assert faults_in(scenes) == {}


@pytest.mark.parametrize("size", [8, 30])
def test_a_game_that_nearly_every_god_wins(clock, size):
    party = Party(size, mod=True, names=names(size), variant="gods", **ONE_JOB).start()
    *gods, last = party.people
    for god in gods:
        god.choose(mafia=last.name, cal=last.name)
    last.choose(mafia=gods[0].name, cal=gods[0].name)
    scenes = {"cals": screen(party)}
    party.wagon("No lynch")
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    for number, god in enumerate(gods):
        god.choose(point=party.people[number + 1].name)
    scenes["pointing"] = screen(party)
    last.choose(point=gods[-1].name)
    scenes["dawn"] = screen(party)
    scenes |= a_crowded_vote(party)
    clock.wait(seconds=party.game.twilight_length.total_seconds())
    assert party.game.seats.filter(won=True).count() == size - 1
    scenes["ending"] = screen(party)
    assert faults_in(scenes) == {}


def a_crowded_vote(party):
    """A wagon on the last player, and as many others as there can be. Then the hammer."""
    people = party.people
    majority = len(people) // 2 + 1
    for number, voter in enumerate(people[majority:]):
        voter.vote(people[number].name)
    for voter in people[: majority - 1]:
        voter.vote(people[-1].name)
    votes = screen(party)
    people[majority - 1].vote(people[-1].name)
    return {"votes": votes, "hammer": screen(party)}
