"""What a page says follows the game."""

from playwright.sync_api import expect

from tests.browser.pages import (
    EFFECT,
    THREAD,
    TOASTS,
    WAGONS,
    another_tab,
    click,
    create_game,
    post,
    seats,
    send_directly,
)

COUNT_WAKE_LOCKS = """window.wakeLocks = 0;
navigator.wakeLock.request = async () => (wakeLocks++, { release: () => wakeLocks-- })"""


def test_reread_votes_and_the_notebook_follow_the_game(server, visit):
    ada, bruno = seats(server, visit, "Ada", "Bruno")
    reread, votes, notebook = (
        another_tab(ada, f"{ada.url}{page}/") for page in ("thread", "votes", "notebook")
    )
    notebook.get_by_label("Bruno").fill("Too keen")
    post(bruno, "Well, @Ada? **vote: Ada**")
    for page in (reread, votes, notebook):
        expect(page.locator(TOASTS)).to_contain_text("Bruno mentioned you")
    expect(reread.locator(THREAD)).to_contain_text("Well, @Ada?")
    expect(votes.locator(WAGONS)).to_contain_text("Ada (1")
    expect(votes.get_by_role("row", name="Bruno")).to_be_visible()
    expect(notebook.get_by_label("Bruno")).to_have_value("Too keen")
    expect(notebook.get_by_label("Bruno")).to_be_focused()


def test_a_refusal_goes_when_its_reason_does(server, visit):
    demo = server.demo()
    ada = visit(demo["players"]["Ada"])
    mod = visit(demo["mod"])

    def order(control):
        fresh = mod.request.get(demo["dashboard"]).text()
        seen = fresh.split('name="seen" value="')[1].split('"')[0]
        send_directly(mod, demo["dashboard"] + control, seen=seen)

    order("pause")
    ada.get_by_label("Your post").fill("**vote: Bruno**")
    click(ada, "Post")
    expect(ada.locator(EFFECT)).to_contain_text("Not sent. ")
    order("resume")
    expect(ada.locator(EFFECT)).to_contain_text("Still a draft")
    expect(ada.locator(EFFECT)).to_contain_text("Bruno")


def test_a_phone_stays_awake_in_a_live_game_until_it_is_over(server, visit):
    ada = visit(f"{server.url}/new/", before=lambda page: page.add_init_script(COUNT_WAKE_LOCKS))
    create_game(ada, "Ada", 6)
    assert ada.evaluate("wakeLocks") == 1
    click(ada, "Cancel the game")
    ada.wait_for_function("() => wakeLocks === 0")
