"""Four phones in four languages, two bots and a TV, from the home page to the ending.

Everything is found by its English message, so that rewording a translation breaks nothing.
"""

import re

import pytest
from django.utils.html import strip_tags
from django.utils.translation import gettext, pgettext
from playwright.sync_api import expect

from games.languages import Theme, Wording, name_of, worded
from tests.browser.pages import (
    ARENA_ENDING,
    ENDING,
    LOBBY_SEATS,
    POSTS,
    ROOM_CODE,
    TAKE_A_TURN,
    click,
    let_time_pass,
    open_pane,
    phase,
)
from tests.servers import wait_until

pytestmark = pytest.mark.slow

KEEP_MOMENTS = """
  window.moments = {};
  document.addEventListener("moment", () => {
    const curtain = document.querySelector(".curtain");
    window.moments[curtain.dataset.kind] ??= curtain.textContent;
  });
"""
TYPED_VOTES = {
    "ja": "**{}さんに投票します**",
    "en": "**vote: {}**",
    "zh-hans": "**投票给{}**",
    "es": "**voto a {}**",
}
BOTS = 2  # with a person's vote, too few to end the day
HIRAGANA = re.compile("[ぁ-ん]")


def translated(language, message, context=None, theme=Theme.WEREWOLF, **values):
    with worded(Wording(language, theme)):
        words = pgettext(context, message) if context else gettext(message)
    return words % values


class Screen:
    """A page that keeps every frame that is pushed to it, and the first moment of each kind."""

    def __init__(self, visit, url, language, locale, width=360):
        self.language = language
        self.frames = []
        self.page = visit(url, width=width, locale=locale, before=self._watch)

    def _watch(self, page):
        page.add_init_script(KEEP_MOMENTS)
        page.on("websocket", lambda socket: socket.on("framereceived", self._keep))

    def _keep(self, frame):
        self.frames.append(strip_tags(frame))

    def words(self, message, context=None, **values):
        words = translated(self.language, message, context, **values)
        assert self.language == "en" or words != message % values, "it isn't translated"
        return words

    def click(self, message, context=None):
        click(self.page, self.words(message, context))

    def fill(self, label, text):
        self.page.get_by_label(self.words(label)).fill(text)

    def post(self, text):
        open_pane(self.page, self.words("Talk", "tab"))
        self.fill("Your post", text)
        self.click("Post", "verb")
        expect(self.page.get_by_label(self.words("Your post"))).to_have_value("")

    def moment(self, kind):
        def has_come():
            self.page.keyboard.press("Escape")  # a TV would take its time over each
            return self.page.evaluate("(kind) => window.moments[kind]", kind)

        return wait_until(has_come)

    def was_pushed(self, text):
        return any(text in frame for frame in self.frames)

    def wait_for_a_frame_with(self, text):
        wait_until(lambda: self.page.wait_for_timeout(20) or self.was_pushed(text))

    def is_over(self):
        return phase(self.page).text_content().strip() == self.words("Finished")


def sit_down(server, visit):
    """Returns the phones by name, and the TV."""
    host = Screen(visit, server.url, "ja", "ja-JP")
    host.fill("Your name", "太郎")
    host.click("Start a party")
    link = host.page.get_by_label(host.words("Link to this game")).input_value()

    guests = {
        "Ada": Screen(visit, link, "en", "en-GB"),
        "小明": Screen(visit, link, "zh-hans", "zh-CN"),
        "José": Screen(visit, link, "es", "en-US"),
    }
    borrowed = guests["José"].page
    borrowed.get_by_role("banner").get_by_label("Language").click()
    click(borrowed, name_of("es"))
    for name, guest in guests.items():
        guest.fill("Your name", name)
        guest.click("Take a seat")
        expect(guest.page.get_by_role("button", name=guest.words("Leave"))).to_be_visible()
    phones = {"太郎": host} | guests
    for added in range(1, BOTS + 1):
        host.click("Add a bot")
        expect(host.page.locator(f"{LOBBY_SEATS} bdi")).to_have_count(len(phones) + added)

    tv = Screen(visit, f"{server.url}/tv", "ja", "en-US", width=1280)
    tv.page.get_by_label("Room code").fill(host.page.locator(ROOM_CODE).inner_text())
    click(tv.page, "Open the screen")
    expect(phase(tv.page)).to_have_text(tv.words("Lobby"))
    return phones, tv


def play_the_first_night(host, phones):
    host.click("Start the game")
    host.click("Skip the lesson")
    for phone in phones:
        expect(phone.page.locator("form.task")).to_be_visible()
        phone.page.evaluate(TAKE_A_TURN)


def vote_in_a_ring(phones):
    """Each types a vote for the next, which every phone must count in its own language."""
    names = list(phones)
    for voter, candidate in zip(phones.values(), [*names[1:], names[0]], strict=True):
        typed = TYPED_VOTES[voter.language].format(candidate)
        voter.post(typed)
        counted = {
            reader: reader.words("✓ Counted: %(name)s", name=candidate)
            for reader in phones.values()
        }
        for reader in phones.values():
            post = reader.page.locator(POSTS, has_text=typed.strip("*"))
            expect(post).to_contain_text(counted[reader])
            reader.wait_for_a_frame_with(counted[reader])
            assert [each for each in counted if reader.was_pushed(counted[each])] == [reader]


def test_a_party_in_four_languages_plays_to_its_end(server, visit):
    by_name, tv = sit_down(server, visit)
    phones = list(by_name.values())
    host, ada, *_ = phones
    screens = [*phones, tv]
    names = host.page.locator(f"{LOBBY_SEATS} bdi").all_text_contents()

    play_the_first_night(host, phones)
    let_time_pass(host.page, host.page.locator(".ballot").count, server.skip, step=2)
    for screen in screens:
        assert screen.words("Day %(day)s dawns", day=1) in screen.moment("dawn")

    bots_posts = ada.page.locator(POSTS, has=ada.page.get_by_text("bot", exact=True))
    bots_words = bots_posts.locator(".words:not(:has([data-claim]))")  # a claim is data, not text
    host.post(f"{names[-1]}さん、おはよう")  # a bot always answers to its name
    let_time_pass(ada.page, bots_words.filter(has_text=HIRAGANA).count, server.skip, step=2)
    vote_in_a_ring(by_name)

    def take_turns():
        for phone in phones:
            phone.page.evaluate(TAKE_A_TURN)
        return host.is_over()

    let_time_pass(host.page, take_turns, server.skip, step=15)

    won = "The town won" if host.page.locator(f"{ENDING} h2.town").count() else "The mafia won"
    for screen in screens:
        ending = screen.page.locator(ARENA_ENDING if screen is tv else ENDING)
        expect(ending).to_contain_text(screen.words(won))
        assert screen.words(won) in screen.moment("ending")
        expect(screen.page.locator("html")).to_have_attribute("lang", screen.language)

        wolf = screen.words("Mafia", "column heading")
        mafia = translated(screen.language, "Mafia", "column heading", Theme.MAFIA)
        seen = " ".join([*screen.frames, screen.moment("dawn"), ending.text_content()])
        assert wolf in seen
        assert mafia not in seen

    said = " ".join(bots_words.all_text_contents())
    assert re.findall("[A-Za-z]{3,}", re.sub("|".join(names), "", said)) == []
