"""A request that arrives but isn't answered, or is sent twice, counts once."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    AUDIT_ENTRIES,
    CLOCK,
    EFFECT,
    LOBBY_SEATS,
    PLAYERS_WORDS,
    SEAT_ROWS,
    TOASTS,
    LostAnswers,
    click,
    create_game,
    open_control,
    open_fold,
    phase,
    seats,
)


@pytest.mark.slow
def test_a_warning_sent_again_counts_once_even_after_a_reload(server, visit):
    demo = server.demo()
    mod = visit(demo["mod_at_dashboard"])
    line = LostAnswers(mod, "**/dashboard/warn")
    warn = open_control(mod, "warn", "Bruno")
    warn.get_by_label("Reason").fill("Rude")
    click(mod, "Warn")
    expect(warn).to_contain_text("hasn't answered yet")
    click(mod, "Warn")
    line.wait_for(2)
    mod.reload()
    expect(warn.get_by_label("Reason")).to_have_value("Rude")
    line.mend()
    expect(mod.locator(TOASTS)).to_contain_text("That went through.")
    expect(warn.get_by_label("Reason")).to_have_value("")
    expect(mod.locator(AUDIT_ENTRIES, has_text="Rude")).to_have_count(1)
    expect(mod.locator(SEAT_ROWS, has_text="1 warning")).to_contain_text("Bruno")


@pytest.mark.slow
def test_a_lost_answer_to_taking_a_seat_ends_in_that_seat(server, visit):
    ada = visit(f"{server.url}/new/")
    bo = visit(create_game(ada, "Ada", 6))
    line = LostAnswers(bo, "**/join")
    bo.get_by_label("Your name").fill("Bo")
    click(bo, "Take a seat")
    line.wait_for(1)
    bo.reload()
    line.mend()
    expect(bo.locator(LOBBY_SEATS, has_text="Bo")).to_contain_text("you")
    expect(ada.locator(CLOCK)).to_have_text("2 of 6 seats")

    ada.get_by_role("button", name="Fill empty seats with bots").dblclick(delay=100)
    expect(ada.get_by_role("button", name="Start the game")).to_be_visible()
    expect(phase(ada)).to_have_text("Lobby")


def test_a_post_that_arrived_is_never_called_not_sent(server, visit):
    (ada,) = seats(server, visit, "Ada")
    box = ada.get_by_label("Your post")
    line = LostAnswers(ada, "**/post")
    box.fill("Hello **vote: Bruno**")
    click(ada, "Post")
    expect(ada.locator(EFFECT)).to_contain_text("hasn't answered yet")
    ada.reload()
    expect(ada.locator(EFFECT)).to_contain_text("hasn't answered yet")
    line.mend()
    expect(box).to_have_value("")
    expect(ada.locator(EFFECT)).to_be_empty()

    ada.context.set_offline(True)
    box.fill("From a tunnel")
    click(ada, "Post")
    expect(ada.locator(EFFECT)).to_contain_text("hasn't answered yet")
    ada.context.set_offline(False)
    expect(box).to_have_value("")
    box.fill("Twice")
    ada.get_by_role("button", name="Post", exact=True).dblclick()
    expect(ada.locator(PLAYERS_WORDS)).to_have_text(["Hello vote: Bruno", "From a tunnel", "Twice"])


@pytest.mark.slow
def test_creating_a_game_again_after_an_error_page_and_back_makes_one(server, visit):
    page = visit(server.url)
    page.goto(f"{server.url}/new/")
    line = LostAnswers(page, "**/new/")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Title of the game").fill("Only once")
    open_fold(page, "People")
    page.get_by_label("Public").check()
    click(page, "Create the game")
    page.wait_for_url("chrome-error://**")
    line.mend()
    page.go_back()
    page.goto(f"{server.url}/new/")
    expect(page.get_by_label("Title of the game")).to_have_value("Only once")
    click(page, "Create the game")
    expect(phase(page)).to_have_text("Lobby")
    page.goto(server.url)
    expect(page.get_by_role("link", name="Only once")).to_have_count(1)
