"""The site in browsers other than Chromium, old ones included, and on a slow line."""

import gzip
import re

import pytest

from tests.browser.other_browsers import firefox, webkit
from tests.browser.pages import PHASE, TAKE_A_TURN
from tests.servers import ROOT, wait_until

PRACTISE = """[...document.querySelectorAll("button")]
  .find((button) => button.textContent.includes("Play a practice game")).click()"""
NOTE_ERRORS = "window.faults = []; addEventListener('error', (e) => faults.push(e.message))"
PASS_A_MOMENT = "document.querySelector('.curtain[open] footer .primary')?.click()"
PAGE_COLOURS = ("rgb(251, 243, 228)", "rgb(21, 15, 32)")

NOT_IN_IOS_16 = {
    "*.css": r"light-dark\(\S|color-mix\(|@media[^{]*[<>]|^\s*&|@starting-style|@scope",
    "*.js": r"\(\?<[!=]|\.groupBy\(|withResolvers|checkVisibility|showPopover|AbortSignal\.any",
}


@pytest.mark.slow
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_practice_game(server, launch, tmp_path):
    with launch(tmp_path) as (go, run):

        def phase():
            return run(f"return document.querySelector('{PHASE}')?.textContent.trim()")

        def is_finished():
            run(f"{PASS_A_MOMENT}; ({TAKE_A_TURN})()")
            server.skip(seconds=5)
            return phase() == "Finished"

        go(server.url)
        colours = {run("return getComputedStyle(document.body).backgroundColor")}
        run(PRACTISE)
        wait_until(lambda: phase() == "Night 0" and run("return document.readyState") == "complete")
        colours.add(run("return getComputedStyle(document.body).backgroundColor"))
        run(NOTE_ERRORS)
        wait_until(is_finished, 240)
        assert run("return window.faults") == []
        assert colours == set(PAGE_COLOURS)


@pytest.mark.parametrize("files", NOT_IN_IOS_16)
def test_nothing_needs_a_newer_phone(files):
    for path in (ROOT / "static" / files[2:]).rglob(files):
        code = re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.S)
        assert not re.findall(NOT_IN_IOS_16[files], code, re.M), path.name


def test_a_games_first_load_is_under_300_kb(server, visit):
    answers = []
    link = server.demo()["players"]["Ada"]
    page = visit(link, width=360, before=lambda page: page.on("response", answers.append))
    page.wait_for_load_state("networkidle")
    loaded = [answer for answer in answers if answer.status == 200]
    assert any(answer.url.endswith(".woff2") for answer in loaded)
    size = sum(len(gzip.compress(answer.body())) for answer in loaded)
    assert size < 300_000
