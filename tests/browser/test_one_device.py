"""Five people round one phone, and a friend who shares one in a live game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    ARENA_ENDING,
    CARD,
    GATE,
    LOBBY_SEATS,
    SECRETS,
    TO_DO,
    VOTES,
    answer,
    chosen,
    click,
    create_game,
    follow,
    phase,
    start,
    use_board,
)

NAMES = ["Ada", "Bo", "Cy", "Di", "Eve"]
HIDE_THE_PAGE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""


def sit_down(visit, url, names):
    phone = visit(url, width=360, has_touch=True)
    phone.get_by_label("On one device, passed round").check()
    phone.get_by_label("Players' names").fill(", ".join(names))
    if phone.get_by_label("Your name").is_visible():
        phone.get_by_label("Your name").fill(names[0])
    click(phone, "Create the game")
    expect(phone.locator(GATE)).to_contain_text(names[0])
    return phone


def take_the_phone(phone, name):
    expect(phone.locator(SECRETS)).to_have_count(0)
    phone.get_by_role("button", name=re.compile(rf"I am \W?{name}")).click()
    expect(phone.locator(SECRETS)).to_contain_text(name)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def pass_it_on(phone, button):
    with phone.expect_navigation():
        click(phone, button)


@pytest.mark.slow
def test_five_people_finish_a_game_on_one_phone(server, visit, tmp_path):
    phone = sit_down(visit, f"{server.url}/new/", NAMES)
    for night in range(4):
        expect(phase(phone)).to_have_text(re.compile(f"Night {night}|Ended"))
        if phone.locator(ARENA_ENDING).count():
            break
        while phone.locator(GATE).count() and "Night" in phase(phone).inner_text():
            take_the_phone(phone, phone.locator(f"{GATE} h2").inner_text().strip("\u2068\u2069"))
            if night == 0:
                phone.get_by_text("Got it").click()
            else:
                phone.get_by_role("radio").first.check()  # a kill, or a pretend one
            pass_it_on(phone, "Lock in")
        expect(phase(phone)).to_have_text(re.compile(f"Day {night + 1}|Ended"))
        if phone.locator(ARENA_ENDING).count():
            break
        while phone.locator(GATE).count():
            take_the_phone(phone, phone.locator(f"{GATE} h2").inner_text().strip("\u2068\u2069"))
            expect(phone.locator(CARD)).to_contain_text(f"the morning of Day {night + 1}")
            pass_it_on(phone, "Hide, and pass it on")
        phone.get_by_text("Enter the table's verdict").click()
        phone.get_by_role("radio").first.check()
        click(phone, f"End Day {night + 1}")

    expect(phone.locator(ARENA_ENDING)).to_be_visible()
    follow(phone, "See what happened", exact=False)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="the record (JSON)").click()
    download.value.save_as(tmp_path / "game.json")
    assert server.run("verify", tmp_path / "game.json").returncode == 0


def test_a_turn_leaves_nothing_behind(server, visit):
    phone = sit_down(visit, f"{server.url}/new/", NAMES)
    take_the_phone(phone, "Ada")
    phone.get_by_text("Got it").click()
    target = answer(phone, "Investigate", "Cy")
    assert "choice" not in phone.evaluate("JSON.stringify([localStorage, sessionStorage])")

    for look_away in (HIDE_THE_PAGE, "dispatchEvent(new Event('blur'))"):
        phone.evaluate(look_away)
        take_the_phone(phone, "Ada")
        expect(chosen(phone, "Investigate")).to_have_value(target)
    phone.evaluate("dispatchEvent(new Event('pagehide'))")  # as before the back/forward cache
    take_the_phone(phone, "Ada")
    phone.reload()
    take_the_phone(phone, "Ada")

    phone.get_by_text("Got it").click()
    pass_it_on(phone, "Lock in")
    expect(phone.locator(GATE)).to_contain_text("Bo")
    phone.go_back()
    expect(phone.locator(GATE)).to_contain_text("Ada")
    expect(phone.locator(SECRETS)).to_have_count(0)


@pytest.mark.slow
def test_gods_appoint_in_private_and_vote_and_point_on_the_table(server, visit):
    names = [*NAMES, "Flo", "Gus", "Hal"]
    phone = sit_down(visit, f"{server.url}/new/?variant=gods", names)
    for name in names:
        take_the_phone(phone, name)
        phone.get_by_text("Got it").click()
        pass_it_on(phone, "Fill the rest at random")
        pass_it_on(phone, "Lock in")
    click(phone, "Skip this round")
    phone.get_by_text("Enter the table's verdict").click()
    for name in names[:5]:
        phone.get_by_label(re.compile(f"{name}: Votes for")).select_option(label="Hal")
    click(phone, "End Day 1")
    expect(phase(phone)).to_have_text("Night 1")
    take_the_phone(phone, "Ada")
    expect(phone.locator(CARD)).to_contain_text("Day 1")
    pass_it_on(phone, "Hide, and pass it on")
    click(phone, "Skip this round")
    phone.get_by_text("Enter the pointing").click()
    answer(phone, "Ada", "Cy")
    click(phone, "End the night")
    expect(phase(phone)).to_have_text("Day 2")
    click(phone, "Skip this round")
    expect(phone.locator("[data-pointed]")).to_have_attribute("data-pointed", "0 2")


@pytest.mark.slow
def test_a_friend_with_no_phone_takes_turns_and_votes(server, visit):
    phone = visit(f"{server.url}/new/", width=360)
    create_game(phone, "Ada", 5, day=600, night=600)
    phone.get_by_text("Add a friend who has no phone").click()
    phone.get_by_label("Their name").fill("Bo")
    click(phone, "Give them a seat")
    expect(phone.locator(LOBBY_SEATS, has_text="Bo")).to_contain_text("shares a phone")
    start(phone)
    phone.get_by_role("link", name="Take your turn").first.click()
    for name in ("Ada", "Bo"):
        take_the_phone(phone, name)
        phone.get_by_text("Got it").click()
        pass_it_on(phone, "Lock in")
    server.skip(seconds=600)
    expect(phase(phone)).to_have_text("Day 1")
    expect(phone.locator(CARD)).to_have_count(0)
    use_board(phone, "Bo")
    expect(phone.locator(TO_DO)).to_contain_text("Your vote: Bo.")
    expect(phone.locator("[data-duty]")).to_have_attribute("data-duty", "vote")
    phone.get_by_text("tap here to").click()
    phone.locator(".sharers").get_by_label("Ada").check()
    phone.get_by_role("button", name="Vote as").click()
    expect(phone.get_by_role("button", name="Unvote as")).to_be_visible()
    expect(phone.locator(VOTES)).to_contain_text("Ada (1)")
