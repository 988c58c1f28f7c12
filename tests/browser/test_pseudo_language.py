"""In a longer language, no screen has English left on it, or words that don't fit.

Each tour is played first, without a server. Chromium is then given the screens that it left.
With SCREENSHOTS set to a folder, each screen that has a fault is saved there.
"""

# ruff: noqa: F401, F811 - the fixtures of tests/games and of the pseudo-language are imported
import os
import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import takewhile
from pathlib import Path
from threading import Thread

import pytest
from django.test import Client

from tests.browser.chromium import chromium
from tests.browser.pages import MOMENT
from tests.browser.test_screen_fits import FAULTS as TV_FAULTS
from tests.browser.test_screen_fits import SHOW_MOMENT
from tests.games.conftest import clock, seed, transactional_db
from tests.pseudo.english import english_in
from tests.pseudo.language import CODE, answers, pseudo_locale
from tests.pseudo.tours import PHONE, TOURS, TV, Screen
from tests.servers import ROOT

pytestmark = pytest.mark.slow  # a sweep over every screen

TEXT_FAULTS = Path(__file__).with_name("text_faults.js").read_text()
# No answer ever comes, nothing is remembered, and a moment stays until it is dismissed.
STAND_STILL = """
  window.fetch = () => new Promise(() => {});
  window.WebSocket = class { static OPEN = 1; readyState = 0; close() {} };
  localStorage.clear();
  sessionStorage.clear();
  const holdFuse = () => document.querySelector(".fuse")?.getAnimations()[0].pause();
  addEventListener("moment", holdFuse, true);
"""
SETTLE = "document.fonts.ready.then(() => new Promise(requestAnimationFrame))"
UNFOLD = """document.querySelectorAll("main details").forEach((fold) => {
  fold.removeAttribute("name");
  fold.open = true;
})"""
SHOW_SLIDE = """(slide) => {
  for (const each of slide.parentElement.children)
    each.style.visibility = each === slide ? "visible" : "hidden";
}"""
COPY = """import("/static/js/page.js").then(({ copy }) => copy(""))"""


class Pages(SimpleHTTPRequestHandler):
    """The given pages, and the static files. Playwright's own routing would turn the cache off."""

    def __init__(self, pages, *arguments):
        self.pages = pages
        super().__init__(*arguments, directory=ROOT)

    def do_GET(self):
        if self.path.startswith("/static/"):
            return super().do_GET()
        if (response := self.pages.get(self.path)) is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", response["Content-Type"])
        self.end_headers()
        self.wfile.write(response.content)

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def serving(screens):
    pages = {f"/{number}": screen.response for number, screen in enumerate(screens)}
    words = re.search(r'src="(/words/[^"]+)"', screens[0].response.text)[1]
    pages[words] = Client().get(words)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Pages, pages)) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def slides_of(page):
    for number, slide in enumerate(page.locator(".slides li").all()):
        slide.evaluate(SHOW_SLIDE)
        yield f"slide {number}"


def states_of_a_tv(page):
    yield ""
    yield from slides_of(page)
    for number, moment in enumerate(page.locator("[data-moments] template").all()):
        moment.evaluate(SHOW_MOMENT)
        yield f"moment {number}"


def states_of_a_page(page):
    while page.locator(MOMENT).count():
        yield page.locator(f"{MOMENT} .moment").get_attribute("class")
        page.keyboard.press("Escape")
    yield ""
    page.evaluate(UNFOLD)
    yield "unfolded"
    yield from slides_of(page)
    for pane in page.locator(".dock [href^='#']:not([aria-current=true]):visible").all()[::-1]:
        name = pane.get_attribute("href")
        pane.dispatch_event("click")
        yield name
    if page.locator("[id^=square-]:visible").count():
        page.locator("[id^=square-]:visible").last.dispatch_event("click")
        yield "a square"
    page.evaluate(COPY)
    yield "a toast"


def faults_on(page, size):
    page.evaluate(SETTLE)
    if size == TV:
        return page.locator(".arena, .curtain > .moment").last.evaluate(TV_FAULTS)
    return page.evaluate(TEXT_FAULTS)


def faults_in(screens):
    """Each fault, with the first screen that has it."""
    faults = {}
    with serving(screens) as site, chromium() as browser:
        page = browser.new_page(reduced_motion="reduce", locale=CODE)
        page.add_init_script(STAND_STILL)
        page.on("pageerror", lambda error: faults.setdefault(str(error), page.url))
        for number, screen in enumerate(screens):
            for size in screen.sizes:
                page.set_viewport_size({"width": size[0], "height": size[1]})
                page.goto(f"{site}/{number}")
                for state in states_of_a_tv(page) if size == TV else states_of_a_page(page):
                    where = f"{screen.name} {size[0]} {state}"
                    new = [fault for fault in faults_on(page, size) if fault not in faults]
                    faults |= dict.fromkeys(new, where)
                    if new and (folder := os.environ.get("SCREENSHOTS")):
                        file = re.sub(r"\W+", "-", where)
                        page.screenshot(path=f"{folder}/{file}.png", full_page=True)
                for word, around in english_in(page.content()).items():
                    faults.setdefault(f"English: {word}", f"{screen.name}: {around}")
    return faults


@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_is_translated_and_fits(answers, clock, tour):
    faults = faults_in(list(takewhile(bool, TOURS[tour](clock))))
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())


def test_planted_faults_are_found(answers):
    planted = """
        <p>Forgotten</p>
        <button style="width: 3rem; white-space: nowrap">Переполнение</button>
        <p style="width: 2rem; overflow: hidden; white-space: nowrap">Обрезано</p>
        <p style="width: 50rem">…</p>
        <nav class="dock" style="height: 100rem"></nav>
    """
    response = Client().get("/rules/")
    response.content = response.text.replace("</body>", planted)
    assert faults_in([Screen("rules", response)]).keys() >= {
        "English: Forgotten",
        "Переполнение in button leaves button",
        "Обрезано in p leaves p",
        "the page scrolls sideways",
        "the play screen scrolls",
    }
