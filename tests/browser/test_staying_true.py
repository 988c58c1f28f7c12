"""What a page says follows the game."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    EFFECT,
    THREAD,
    TOASTS,
    WAGONS,
    another_tab,
    click,
    create_game,
)
from tests.browser.remote import Remote

COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
navigator.wakeLock.request = async () => (wakeLocks++, { release: () => wakeLocks-- })"""


@pytest.mark.slow
def test_reread_votes_and_the_notebook_follow_the_game(server, visit):
    players = server.demo()["players"]
    ada = visit(players["Ada"])
    reread, votes, notebook = (
        another_tab(ada, f"{ada.url}{page}/") for page in ("thread", "votes", "notebook")
    )
    notebook.get_by_role("textbox", name="Bruno").fill("Too keen")
    Remote.by_link(server, players["Bruno"]).play("post", text="Well, @Ada? **vote: Ada**")
    for page in (reread, votes, notebook):
        expect(page.locator(TOASTS)).to_contain_text("Bruno mentioned you")
    expect(reread.locator(THREAD)).to_contain_text("Well, @Ada?")
    expect(votes.locator(WAGONS)).to_contain_text("Ada (1")
    expect(votes.get_by_role("row", name="Bruno")).to_be_visible()
    expect(notebook.get_by_role("textbox", name="Bruno")).to_have_value("Too keen")
    expect(notebook.get_by_role("textbox", name="Bruno")).to_be_focused()


def test_a_refusal_goes_when_its_reason_does(server, visit):
    demo = server.demo()
    ada = visit(demo["players"]["Ada"])
    mod = Remote.by_link(server, demo["mod"])
    mod.order("pause")
    ada.get_by_label("Your post").fill("**vote: Bruno**")
    click(ada, "Post")
    expect(ada.locator(EFFECT)).to_contain_text("Not sent. ")
    mod.order("resume")
    expect(ada.locator(EFFECT)).to_contain_text("Still a draft")
    expect(ada.locator(EFFECT)).to_contain_text("Bruno")


def test_a_phone_stays_awake_in_a_live_game_until_it_is_over(server, visit):
    ada = visit(f"{server.url}/new/", before=lambda page: page.add_init_script(COUNT_WAKE_LOCKS))
    create_game(ada, "Ada", 6)
    assert ada.evaluate("wakeLocks") == 1
    click(ada, "Cancel the game")
    ada.wait_for_function("() => wakeLocks === 0")
