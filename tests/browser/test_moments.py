"""Moments take the whole screen, wait for a writer, and a flip stays until it has been read."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import MOMENT, click
from tests.browser.remote import Remote
from tests.browser.test_every_page import Inspector
from tests.records import NAMES
from tests.servers import wait_until

ROWS = """rows => rows.map((row) => [
  row.className,
  ...[...row.cells].map((cell) => [cell.className, cell.innerHTML.replace(/\\s+/g, " ").trim()]),
])"""


@pytest.mark.slow
def test_a_flip_waits_for_a_writer_and_stays_until_it_is_read(server, visit):
    demo = server.demo()
    ada = visit(demo["players"]["Ada"], moments=True)
    moment = ada.locator(MOMENT)
    expect(moment).to_contain_text("Day 1 dawns")
    ada.keyboard.press("Tab")  # which also holds it on the screen
    expect(ada.get_by_role("button", name="Continue")).to_be_focused()
    inspector = Inspector()
    inspector.inspect(ada)
    ada.keyboard.press("Escape")
    ada.get_by_label("Your post").fill("Half a")

    Remote.by_link(server, demo["mod"]).order("modkill", seat=1, reason="Outside talk")
    expect(ada.get_by_role("button", name="Something happened")).to_be_visible()
    ada.keyboard.type(" thought")
    expect(ada.get_by_label("Your post")).to_have_value("Half a thought")
    click(ada, "Something happened. Show me")
    expect(moment).to_contain_text("Bruno")

    ada.reload()
    expect(moment).to_contain_text("Modkilled")
    inspector.inspect(ada)
    click(ada, "Continue")
    with ada.expect_response(lambda answer: "moment=" in (answer.request.post_data or "")):
        ada.evaluate("dispatchEvent(new Event('pagehide'))")  # leaving saves the mark at once
    expect(ada.get_by_label("Your post")).to_have_value("Half a thought")
    elsewhere = visit(ada.url, moments=True, storage_state={"cookies": ada.context.cookies()})
    assert "Modkilled" not in elsewhere.locator("[data-moments]").inner_html()
    assert inspector.faults == []


@pytest.mark.slow
@pytest.mark.parametrize("scoreboard", ["shuffled", "numbered"])
def test_a_dawn_that_is_watched_has_the_scoreboard_of_a_fresh_page(server, visit, scoreboard):
    ada = Remote(server, "Ada").create(size=7, scoreboard=scoreboard)
    others = [Remote(server, name, ada.path) for name in NAMES[1:7]]
    for person in others:
        person.do("join", name=person.name)
    ada.do("start")
    for person in (ada, *others):
        person.do("confirm")
    wait_until(lambda: ada.look()["period"] == "night")
    for person in (ada, *others[1:]):
        person.lock_in()
    page = visit("about:blank", before=ada.sign_in, moments=True)
    with page.expect_response("**/catch-up*"):
        page.goto(server.url + ada.path)

    with page.expect_response("**/catch-up*only=own*") as answer:
        others[0].lock_in()
    assert "data-rows-of" in answer.value.text()
    rows = page.locator(f"{MOMENT} .board tbody tr")
    expect(rows).to_have_count(7)
    watched = rows.evaluate_all(ROWS)
    assert "matches" in [row[0] for row in watched]
    page.reload()
    expect(rows).to_have_count(7)
    assert rows.evaluate_all(ROWS) == watched
