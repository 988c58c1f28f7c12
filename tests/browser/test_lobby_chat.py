"""A reserve talks in the lobby, and moves up, with no page loaded again."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LOBBY_CHAT, LOBBY_SEATS, RESERVES, click, join, lobby

pytestmark = pytest.mark.slow  # a journey in three profiles


def say(page, text):
    box = page.get_by_label("Say something")
    box.fill(text)
    box.press("Enter")
    expect(box).to_have_value("")


def test_a_reserve_chats_and_moves_up(server, visit):
    ada = lobby(server, visit, 5)
    link = ada.url
    bo = join(visit(link), "Bo")
    click(ada, "Fill empty seats with bots")
    cy = visit(link, width=360)
    cy.get_by_label("Your name").fill("Cy")
    click(cy, "Join the reserves")
    expect(ada.locator(RESERVES)).to_contain_text("Cy")

    ada.get_by_label("Say something").fill("Half a thou")
    say(cy, "Room for one more?")
    say(bo, "Buy my hats")
    expect(ada.locator(LOBBY_CHAT)).to_contain_text("Buy my hats")
    expect(ada.get_by_label("Say something")).to_have_value("Half a thou")
    click(ada, "Hide this line by Bo")
    expect(cy.locator(LOBBY_CHAT)).to_contain_text("Hidden by the host")
    expect(cy.get_by_label("Say something")).to_be_focused()

    click(bo, "Leave")
    expect(cy.locator(LOBBY_SEATS, has_text="Cy")).to_contain_text("you")
    expect(ada.locator(RESERVES)).to_have_count(0)
