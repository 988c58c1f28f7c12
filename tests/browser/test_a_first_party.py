"""Eight phones and a TV, from the home page to the next lobby, by what the screens say.

With SCREENSHOTS set to a folder, each screen is saved there.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import MOMENT, ROOM_CODE, click, join, phase
from tests.records import NAMES
from tests.servers import wait_until

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
WORDS_IN_SIGHT = (HERE / "words_in_sight.js").read_text()
UNDER_A_TOAST = (HERE / "under_a_toast.js").read_text()
SHOW_SLIDE = """async (number) => {
  const { setServerTime } = await import("/static/js/clocks.js");
  const ends = Date.parse(document.querySelector("[data-slides]").dataset.ends);
  setServerTime(new Date(ends - 60_000 + number * 10_000).toISOString());
}"""
A_PHASE = r"Day \d+|Night \d+|Appointing|Last words|Finished"
# What a guest's phone showed from the lobby to its first vote, counted alike, in release e31560e.
WORDS_BEFORE = {"Superposition": 339, "Gods": 312}
NOT_FOR_A_GUEST_WITH_NO_TV = {"watch the screen", "show it here", "skip the lesson", "repeat"}


def words_in(runs):
    return sum(len(run.split()) for run in runs)


class Room:
    """Bo's phone and the TV are watched. The others skip their moments."""

    def __init__(self, server, visit, game):
        self.server = server
        self.game = game
        self.read = set()
        self.slides = set()  # what a phone would read too, with no TV
        self.under_toasts = []
        self.shots = 0
        self.bo = None
        self.tv = None
        self.host = visit(server.url, width=360)
        self.look("home", self.host)
        self.host.get_by_label("Your name").fill(NAMES[0])
        click(self.host, "Start a party")
        click(self.host, game)
        expect(self.host.get_by_role("button", name=game, pressed=True)).to_be_visible()
        link = self.host.get_by_label("Link to this game").input_value()

        self.tv = visit(f"{server.url}/tv", moments=True, reduced_motion="reduce")
        self.tv.set_viewport_size({"width": 1280, "height": 720})
        self.tv.get_by_label("Room code").fill(self.host.locator(ROOM_CODE).inner_text())
        click(self.tv, "Open the screen")

        self.bo = visit(link, width=360, moments=True, reduced_motion="reduce")
        self.look("join", self.bo)
        self.phones = {NAMES[0]: self.host, NAMES[1]: join(self.bo, NAMES[1])}
        for name in NAMES[2:8]:
            self.phones[name] = join(visit(link, width=360), name)
        for page in (self.bo, self.tv):
            expect(page.get_by_text(NAMES[7], exact=True).first).to_be_visible()
        self.look("lobby", self.bo, self.tv, self.host)

    def look(self, name, *pages):
        for page in pages:
            if page is self.bo:
                self.read.update(page.evaluate(WORDS_IN_SIGHT))
            if folder := os.environ.get("SCREENSHOTS"):
                self.shots += 1
                whose = "tv" if page is self.tv else "phone"
                page.screenshot(path=f"{folder}/{self.game}-{self.shots:03}-{whose}-{name}.png")
            if page is not self.tv and not page.locator(MOMENT).count():
                self.under_toasts += page.evaluate(UNDER_A_TOAST, "Ada mentioned you in post 12.")

    def watch_the_lesson(self):
        click(self.host, "Start the game")
        for page in (self.tv, *self.phones.values()):
            expect(phase(page)).to_have_text("How to play")
        for page in (self.host, self.bo):
            expect(page.get_by_text("Watch the screen")).to_be_visible()
        self.host.get_by_text("Show it here").click()
        self.look("lesson", self.host, self.bo)
        for number in range(6):
            self.wind_to_slide(self.host, number)
            self.slides.update(self.host.evaluate(WORDS_IN_SIGHT))
            self.wind_to_slide(self.tv, number)
            self.look("lesson", self.tv)
        self.server.skip(seconds=60)

    def wind_to_slide(self, page, number):
        """By the page's clock alone, so that the lesson doesn't run out under a slow test."""

        def is_shown():
            page.evaluate(SHOW_SLIDE, number)
            return page.get_by_label("How to play").locator("li").nth(number).is_visible()

        wait_until(is_shown)

    def wait_for_more_than(self, title):
        """Returns the next phase's title, once every screen has it and its moments are over."""
        expect(phase(self.tv)).to_have_text(re.compile(rf"^\s*(?!{title}\s*$)({A_PHASE})\s*$"))
        title = phase(self.tv).text_content().strip()
        for page in self.phones.values():
            expect(phase(page)).to_have_text(title)
        for page in (self.bo, self.tv):
            while page.locator(MOMENT).count():
                self.look("moment", page)
                page.keyboard.press("Escape")
        self.look(title.replace(" ", ""), self.bo, self.tv)
        return title

    def fill_in_forms(self):
        waiting = [page for page in self.phones.values() if page.locator("form.task").count()]
        for place, page in enumerate(waiting):
            fill = page.get_by_role("button", name="Fill the rest at random")
            if fill.count():
                fill.click()
                expect(page.locator(".question :checked").first).to_be_attached()
            else:
                self.pick_faces(page, place)
            page.locator("form.task [name=lock]").click()
            if page is self.bo and page is not waiting[-1]:
                expect(page.get_by_role("heading", name="Locked in")).to_be_visible()
                self.look("locked", page)

    def pick_faces(self, page, place):
        steps = page.get_by_label("Questions").get_by_role("button").all()
        for number, question in enumerate(page.locator(".question").all()):
            if steps:
                steps[number].press("Enter")
            if page is self.bo:
                self.look("form", page)
            faces = question.locator("input:enabled:not([value=''])")
            # By the keyboard, as after a tap the form moves on by itself.
            faces.nth((place // 2 + 3 * number + 2) % faces.count()).press("Space")

    def use_the_board(self, title):
        """By day, just enough vote for one player. At night, all point."""
        living = {
            name: page for name, page in self.phones.items() if page.locator(".ballot").count()
        }
        names = list(living)
        is_day = title.startswith("Day")
        number = int(title.split()[1])
        target = (
            names[-1]
            if self.game == "Superposition"
            else names[-(number + (not is_day)) % len(names)]
        )
        others = [name for name in names if name != target]
        voters = others[: len(names) // 2 + 1] if is_day else names
        for name in voters:
            page = living[name]
            whom = others[0] if name == target else target
            page.locator("[data-board]").get_by_role("radio", name=whom).first.check()
            page.locator("[data-cast]").click()
            if name == voters[-2]:
                self.look("voting", self.bo, self.tv)

    def guess(self):
        for page in self.phones.values():
            if not page.locator(".ballot").count():
                page.get_by_role("group", name="Who will turn out").get_by_role(
                    "radio"
                ).last.check()
                self.look("guess", page)
                click(page, "Guess")
                expect(page.get_by_text("Your guess today")).to_be_visible()

    def play(self, title):
        if title == "Last words":
            self.server.skip(seconds=60)
        elif any(page.locator("form.task").count() for page in self.phones.values()):
            self.fill_in_forms()
        else:
            self.guess()
            self.use_the_board(title)
        return self.wait_for_more_than(title)


@pytest.mark.parametrize("game", ["Superposition", "Gods"])
def test_eight_newcomers_play_a_party_and_sit_down_to_the_next(server, visit, game):
    room = Room(server, visit, game)
    room.watch_the_lesson()
    title = room.wait_for_more_than("How to play")
    assert room.play(title) == "Day 1"
    words = words_in(room.read)
    with_no_tv = words_in((room.read | room.slides) - NOT_FOR_A_GUEST_WITH_NO_TV)
    print(f"{game}: {words} words before the first vote, and {with_no_tv} with no TV")

    title = "Day 1"
    while title != "Finished":
        assert title != "Day 20", "the game never ends"
        title = room.play(title)

    for page in room.phones.values():
        click(page, "Play again")
        expect(phase(page)).to_have_text("Lobby")
    expect(phase(room.tv)).to_have_text("Lobby", timeout=90_000)  # it first shows the ending
    room.look("next-lobby", room.bo, room.tv)
    expect(room.host.get_by_role("button", name="Start with the lesson")).to_be_visible()
    assert room.under_toasts == []
    assert words <= WORDS_BEFORE[game] / 2
