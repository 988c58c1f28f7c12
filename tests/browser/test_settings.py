"""A host shapes a game: a named set-up, a change in the lobby, and a start with fewer."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, follow, join, open_fold, phase
from tests.browser.remote import Remote
from tests.records import NAMES

pytestmark = pytest.mark.slow  # a journey through a whole lobby


def test_a_lobby_for_ten_starts_with_eight(server, visit):
    ada = visit(f"{server.url}/new/", timezone_id="Europe/Paris")
    ada.get_by_label("Your name").fill("Ada")
    follow(ada, "A forum game", exact=False)
    ada.wait_for_url("**set_up=forum*")
    ada.get_by_label("Players", exact=True).fill("10")
    click(ada, "Create the game")
    link = ada.get_by_label("Link to this game").input_value()
    bo = join(visit(link, width=360), "Bo")
    expect(bo.get_by_text("Deadlines fall at 20:00, Europe/Paris time")).to_be_visible()

    follow(ada, "Change the settings")
    expect(ada.get_by_text("Most even found for 10 players")).to_be_visible()
    open_fold(ada, "House rules")
    ada.locator("[type=checkbox][name=hammer]").uncheck()
    click(ada, "Save the settings")
    expect(bo.locator(".game-rules li", has_text="No hammer")).to_contain_text("new")

    for name in NAMES[2:8]:
        Remote(server, name, link.removeprefix(server.url)).do("join", name=name)
    click(ada, "Start with these 8")
    expect(phase(bo)).not_to_have_text("Lobby")
    bo.goto(f"{bo.url.split('#')[0]}rules/")
    expect(bo.get_by_text("Superposition for 8 players, 2 mafia")).to_be_visible()
