"""A player with no account, on a phone, in a game that the mod runs."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import another_tab, answer, chosen, click, follow, open_control

pytestmark = pytest.mark.slow  # a journey through four pages at once


def test_an_open_seat_page_follows_the_game_until_its_link_is_replaced(server, visit):
    mod = visit(f"{server.url}/new/")
    mod.get_by_label("Run it myself").check()
    mod.get_by_label("Your name").fill("Morgan")
    mod.get_by_label("Players' names").fill("Ada, Bo, Cy, Dee, Eli, Fay, Gus, Hal")
    click(mod, "Create the game")
    follow(mod, "Dashboard")
    mod.get_by_text("Seat links: off").click()
    click(mod, "Turn seat links on")
    link = mod.get_by_label("Copy the link of Ada").get_attribute("data-copy")

    ada = visit(link, width=360)
    other_phone = visit(link, width=360)
    desk = another_tab(mod, mod.url.replace("dashboard", "run"))
    cell = {name: desk.get_by_label(f"{name}: Investigate") for name in ("Ada", "Bo")}
    cell["Bo"].select_option("4")
    for tried in ("3", ""):
        cell["Ada"].select_option(tried)
    desk.get_by_label("Paste choices").fill("Cy: inv")
    picked = answer(ada, "Investigate", "Cy")
    expect(cell["Ada"]).to_have_value(picked)
    desk.keyboard.type("estigate Bo")
    desk.reload()
    expect(cell["Ada"]).to_have_value(picked)
    expect(cell["Bo"]).to_have_value("4")
    click(desk, "Save")
    expect(desk.get_by_text("3 of 8 in")).to_be_visible()
    expect(mod.locator("#spoiler")).to_contain_text("Investigate: Cy")
    expect(chosen(other_phone, "Investigate")).to_have_value(picked)

    replace = open_control(mod, "replace", "Ada")
    replace.get_by_label("New player's name").fill("Zed")
    replace.get_by_role("button", name="Replace player").click()
    # Sooner than the page's next heartbeat would find out.
    expect(ada.get_by_text("This link no longer works")).to_be_visible(timeout=10_000)
