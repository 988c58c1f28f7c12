"""Open pages follow a change of theme or language by themselves."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, follow, join

pytestmark = pytest.mark.slow  # three browsers

WEREWOLF = "body[data-game-theme=werewolf]"


def test_a_party_turns_to_werewolf_and_its_tv_to_spanish(server, visit):
    host = visit(server.url, width=360)
    host.get_by_label("Your name").fill("Ada")
    click(host, "Start a party")
    link = host.get_by_label("Link to this game").input_value()
    bo = join(visit(link, width=360), "Bo")
    tv = visit(link)
    tv.goto(f"{host.url.split('#')[0]}screen/")

    click(host, "Werewolf")
    for page in (host, bo, tv):
        expect(page.locator(WEREWOLF)).to_be_attached()
    host.locator("#table-language summary").click()
    host.locator("#choose-language").get_by_role("button", name="Español").click()
    expect(tv.locator("html")).to_have_attribute("lang", "es")
    expect(bo.locator("html")).to_have_attribute("lang", "en")


def test_the_create_form_keeps_what_was_typed_when_its_theme_changes(server, visit):
    ada = visit(f"{server.url}/new/", width=360)
    ada.get_by_label("Your name").fill("Ada")
    follow(ada, "Werewolf")
    expect(ada.locator(WEREWOLF)).to_be_attached()
    expect(ada.get_by_label("Your name")).to_have_value("Ada")
    ada.get_by_label("The table's language").select_option("es")
    click(ada, "Create the game")
    expect(ada.locator(".game-rules")).to_contain_text("Theme: Werewolf.")
    expect(ada.locator(".game-rules")).to_contain_text("Español")
