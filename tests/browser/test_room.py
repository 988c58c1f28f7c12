"""A party: a TV, and phones that got in by the room code."""

import pytest
from playwright.sync_api import expect

from games.paces import CLASSIC
from tests.browser.pages import (
    ARENA_FLIP,
    ARENA_GUESTS,
    ARENA_OUT,
    ARENA_PROGRESS,
    ARENA_WAGONS,
    ROOM_CODE,
    click,
    create_game,
    join,
    phase,
)
from tests.browser.remote import Remote
from tests.servers import wait_until

pytestmark = pytest.mark.slow  # a screen plays its moments in real time

COUNT_NOTES = """
  window.notes = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) {
    window.notes++;
    start.call(this, when);
  };
"""


def test_a_code_opens_the_screen_and_seats_a_player(server, visit):
    ada = visit(f"{server.url}/new/")
    create_game(ada, "Ada", 5, day=600, night=600)
    code = ada.locator(ROOM_CODE).inner_text()
    tv = visit(f"{server.url}/tv")
    tv.get_by_label("Room code").fill(code)
    click(tv, "Open the screen")
    expect(tv.get_by_text(code)).to_be_visible()

    bo = visit(server.url, width=360)
    bo.get_by_label("Room code").fill(code.lower())
    bo.keyboard.press("Enter")
    join(bo, "Bo")
    expect(tv.locator(ARENA_GUESTS)).to_contain_text("Bo")
    click(ada, "Fill empty seats with bots")
    click(ada, "Start the game")
    expect(tv.locator(ARENA_PROGRESS)).to_contain_text("3 of 5")
    expect(tv.get_by_text("Waiting for Ada and Bo")).to_be_visible()


def test_the_screen_piles_up_votes_without_fetching_and_shows_the_flip(server, visit):
    demo = server.demo()
    game = demo["dashboard"].removesuffix("dashboard/")
    voters = [Remote.by_link(server, link) for link in list(demo["players"].values())[:7]]
    fetches = []

    def watch(page):
        page.add_init_script(COUNT_NOTES)
        page.on("requestfinished", lambda sent: "catch-up" in sent.url and fetches.append(sent))

    tv = visit(f"{game}screen/", before=watch, moments=True)
    phase(tv).click()  # a browser allows sound only after a touch
    expect(tv.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    wait_until(lambda: tv.wait_for_timeout(50) or fetches)  # the one that follows connecting
    for voter in voters[:6]:
        voter.play("vote", candidate=11)
    expect(tv.locator(ARENA_WAGONS)).to_contain_text("6 votes · 1 more to vote out")
    assert len(fetches) == 1
    assert tv.evaluate("window.notes") == 0

    voters[6].play("vote", candidate=11)
    expect(phase(tv)).to_have_text("Twilight")
    wait_until(lambda: tv.evaluate("window.notes"))
    server.skip(seconds=CLASSIC.with_a_mod().twilight.total_seconds())
    expect(tv.locator(ARENA_FLIP)).to_contain_text("Lena")
    expect(tv.locator(ARENA_FLIP)).to_have_count(0)
    expect(phase(tv)).to_have_text("Night 1")
    expect(tv.locator(ARENA_OUT)).to_contain_text("Lena")
