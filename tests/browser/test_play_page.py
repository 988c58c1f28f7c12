"""The game page fits its screen, keeps still, and is cheap to keep live."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    BALLOT_BUTTON,
    BOARD,
    COMPOSER_PHASE,
    COUNTDOWN,
    FORECAST,
    LEADER,
    ODDS_STRIP,
    PHASE,
    POSTS,
    TO_DO,
    answer,
    chosen,
    click,
    create_game,
    join,
    open_pane,
    phase,
    place,
    post,
    question,
    seats,
    send_directly,
    skip_to,
    start,
    use_board,
)
from tests.browser.remote import Remote
from tests.servers import wait_until

BOXES = "all => all.map(each => JSON.stringify(each.getBoundingClientRect()))"
NOTE_THE_SOUND_SWITCHES = """addEventListener("DOMContentLoaded", () => {
  window.areHidden = [...document.querySelectorAll("[data-sound]")].map((each) => each.hidden);
})"""


def requests_of(page):
    """From now on. It first lets the page finish what its own opening began."""
    page.wait_for_timeout(1500)
    made = []
    page.on("request", lambda request: made.append(request.url))
    return made


def test_a_phone_shows_the_whole_day_and_other_votes_move_and_cost_nothing(server, visit):
    players = server.demo()["players"]
    ada = visit(players["Ada"])
    bruno = Remote.by_link(server, players["Bruno"])
    ada.set_viewport_size({"width": 360, "height": 640})
    controls = ada.locator(f"{BOARD} :is(.pick, button), .dock a")
    expect(controls).to_have_count(12 + 1 + 2 + 5)
    for part in (PHASE, COUNTDOWN, ODDS_STRIP, LEADER):
        expect(ada.locator(part).first).to_be_in_viewport(ratio=0.99)
    for control in controls.all():
        expect(control).to_be_in_viewport(ratio=0.99)
    place(ada, "Lena").get_by_role("radio").check()
    before = controls.evaluate_all(BOXES)
    requests = requests_of(ada)

    bruno.play("vote", candidate=2)
    expect(place(ada, "Cleo")).to_contain_text("chosen by 1")
    expect(ada.locator(LEADER)).to_contain_text("Cleo needs 6 more")
    ada.wait_for_timeout(2000)
    assert requests == []
    assert controls.evaluate_all(BOXES) == before

    click(ada, "Vote for Lena")
    expect(ada.locator(TO_DO)).to_have_text("Your vote: Lena.")
    assert controls.evaluate_all(BOXES) == before
    click(ada, "Unvote")
    expect(ada.locator(TO_DO)).to_have_text("Pick a face to vote.")
    expect(ada.locator("#talk-mark")).not_to_be_empty()
    open_pane(ada, "Talk")
    expect(ada.locator("#talk-mark")).to_be_empty()
    unread = int(ada.locator("#notices-mark").text_content() or 0)
    bruno.play("post", text="@Ada, well?")
    expect(ada.locator("#notices-mark")).to_have_text(str(unread + 1))
    expect(ada.locator("#table-mark")).to_have_text("to do")
    post(ada, "Hello")


def test_buttons_are_shown_as_waiting_while_a_vote_is_known_but_not_answered(server, visit):
    (ada,) = seats(server, visit, "Ada")
    held = []
    ada.route("**/vote", lambda route: held.append((route, route.fetch())), times=1)
    use_board(ada, "Cleo")
    expect(ada.locator(TO_DO)).to_have_text("Your vote: Cleo.")
    expect(ada.get_by_role("button", name="Unvote")).to_be_disabled()

    route, response = wait_until(lambda: ada.wait_for_timeout(20) or held)[0]
    route.fulfill(response=response)
    click(ada, "Unvote")
    expect(ada.locator(TO_DO)).to_have_text("Pick a face to vote.")


def test_the_sound_switch_is_ready_with_the_page(server, visit):
    """A phone could be offline a moment later, and a browser doesn't try a failed script again."""
    link = server.demo()["players"]["Ada"]
    ada = visit(link, before=lambda page: page.add_init_script(NOTE_THE_SOUND_SWITCHES))
    assert ada.evaluate("window.areHidden") == [False]


def test_a_vote_needs_no_script(server, visit):
    ada = visit(server.demo()["players"]["Ada"], width=360, java_script_enabled=False)
    place(ada, "Cleo").get_by_role("radio").check()
    click(ada, "Vote")
    expect(ada.locator(TO_DO)).to_have_text("Your vote: Cleo.")
    expect(ada.get_by_label("Your post")).to_be_visible()


@pytest.mark.slow
def test_live_gods_appoint_chat_and_point_with_no_request_from_other_pages(server, visit):
    ada = visit(f"{server.url}/new/?variant=gods")
    ada.set_viewport_size({"width": 1280, "height": 800})
    link = create_game(ada, "Ada", 8, day=480, night=600)
    bo = join(visit(link, width=360), "Bo")
    start(ada, bo)
    answer(bo, "First mafia", "Ada")
    expect(question(bo, "Second mafia")).to_be_visible()
    expect(question(bo, "Second mafia").get_by_label("Ada First mafia")).to_be_attached()
    for page in (ada, bo):
        click(page, "Fill the rest at random")
        expect(chosen(page, "Priest")).not_to_have_value("")
        click(page, "Lock in")
    skip_to(ada, "Day 1", server)
    ada.keyboard.press("Escape")

    day = bo.locator(COMPOSER_PHASE).input_value()
    for number in range(8):
        send_directly(bo, f"{ada.url}post", phase=day, text=f"Line {number}")
    expect(ada.get_by_text("Line 7", exact=True)).to_be_attached()
    ada.locator(POSTS).last.scroll_into_view_if_needed()
    posts = ada.locator(POSTS)
    for each in posts.all()[-8:]:
        expect(each).to_be_in_viewport(ratio=0.95)
    expect(ada.locator(BALLOT_BUTTON)).to_be_in_viewport()

    requests = requests_of(ada)
    send_directly(bo, f"{ada.url}vote", phase=day, candidate=-1)
    expect(place(ada, "Nobody out")).to_contain_text("chosen by")
    assert requests == []

    server.skip(seconds=480)
    skip_to(ada, "Night 1", server)
    for page in (ada, bo):
        expect(phase(page)).to_have_text("Night 1")
        page.reload()
        page.keyboard.press("Escape")
    expect(place(ada, "Ada").get_by_role("radio")).to_be_disabled()
    requests = requests_of(ada)
    use_board(bo, "Ada")
    expect(ada.locator("[data-panel=pointing] li", has_text="Ada (")).to_contain_text("Bo")
    ada.wait_for_timeout(1500)
    assert requests == []
    expect(place(ada, "Ada").get_by_role("radio")).to_be_disabled()

    with ada.expect_response("**/catch-up*"):
        ada.locator(FORECAST).locator("summary").click()
    expect(ada.locator(FORECAST)).to_contain_text("If it ended now")
    expect(ada.locator(FORECAST)).not_to_have_attribute("aria-busy", "true")
    assert {url.partition("?")[2] for url in requests} == {"only=forecast"}
