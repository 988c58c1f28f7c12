"""Moments take the whole screen, wait for a writer, and a flip stays until it has been read."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import MOMENT, click
from tests.browser.remote import Remote
from tests.browser.test_every_page import Inspector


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
