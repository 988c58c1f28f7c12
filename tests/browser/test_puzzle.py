"""The puzzles on a small phone: by keyboard, with no script, and on the board."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, follow
from tests.browser.test_every_page import Inspector

pytestmark = pytest.mark.slow  # each kind of puzzle page, in both themes


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_puzzle_is_solved_by_keyboard_with_no_script(server, visit):
    page = visit(f"{server.url}/puzzle/learn/2/", width=360, java_script_enabled=False)
    page.get_by_role("radio", name="Ada").press("Space")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Ada told the truth.")
    page.get_by_role("radio", name="Bo").press("ArrowRight")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("Yes, Cy lied!")


def test_a_hunch_is_tested_on_the_board(server, visit):
    page = visit(f"{server.url}/puzzle/learn/4/", width=360)
    inspector = Inspector()
    inspector.inspect(page)
    page.locator("#square-2-0-kill").click()
    page.get_by_role("dialog").get_by_role("checkbox", name="Ada").click()
    expect(page.locator(".verdict-bar .is-good")).to_contain_text("It adds up")
    page.get_by_role("radio", name="Cy").check()
    click(page, "Call them a liar")
    expect(heading(page)).to_have_text("Yes, Cy lied!")
    inspector.inspect(page)
    page.goto(f"{server.url}/")
    follow(page, "Today's puzzle", exact=False)
    inspector.inspect(page, "", "learn/2/", "learn/2/?guess=2")
    assert inspector.faults == []
