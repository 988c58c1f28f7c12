"""Both lessons on a small phone, from the home page to a practice game."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, phase
from tests.browser.test_every_page import Inspector

pytestmark = pytest.mark.slow  # every page of both lessons

BOARD_IS_CLEAR = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const choice = box(".lesson-choice");
  return box(".lesson-board").bottom <= choice.top && choice.bottom <= innerHeight;
}"""


def choose(page, *names):
    for name in names:
        with page.expect_navigation():
            page.get_by_role("link", name=name, exact=True).click()
        page.evaluate("document.fonts.ready")
        assert page.evaluate(BOARD_IS_CLEAR), page.url


@pytest.fixture
def phone(server, visit):
    page = visit(f"{server.url}/")
    page.set_viewport_size({"width": 360, "height": 640})
    return page


def test_worlds_are_crossed_out_until_one_is_left(phone):
    left = phone.locator(".deal:not(.removed)")
    choose(phone, "Learn to play")
    expect(left).to_have_count(12)
    choose(phone, "Next", "Bo")
    expect(left).to_have_count(11)
    choose(phone, "Next", "Dee")
    phone.reload()
    expect(left).to_have_count(5)
    phone.go_back()
    expect(left).to_have_count(11)
    choose(phone, "Dee", "Next", "Cy", "Next")
    inspector = Inspector()
    inspector.inspect(phone)
    assert inspector.faults == []
    choose(phone, "Next", "Bo", "Next")
    expect(left).to_have_count(1)
    expect(phone.get_by_role("heading", level=1)).to_have_text("You win, as the mafia")
    click(phone, "Play a practice game")
    expect(phase(phone)).to_have_text("Night 0")


def test_a_realm_is_played_to_its_end(phone):
    choose(phone, "Learn Gods", "Next", "Dee", "Next", "Eve", "Next", "Gus")
    expect(phone.locator(".subjects .is-undead")).to_contain_text("Hal")
    inspector = Inspector()
    inspector.inspect(phone)
    assert inspector.faults == []
    choose(phone, "Next", "Fay", "Next")
    expect(phone.get_by_text("Only mafia are alive in your realm.")).to_be_visible()
