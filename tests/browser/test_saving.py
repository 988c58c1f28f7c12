"""Forms that save themselves: "Saved." means that the server has what the screen shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    TASK_PHASE,
    TOASTS,
    LostAnswers,
    another_tab,
    answer,
    chosen,
    click,
    follow,
    kept_in_the_browser,
    question,
    seats,
    send_directly,
)
from tests.browser.remote import Remote


def at_a_form(server, visit, variant="superposition", size=8):
    ada = Remote(server, "Ada").create(variant=variant, size=size)
    page = ada.do("add-bots").do("start").do("confirm").open(visit, width=360)
    expect(page.get_by_role("button", name="Lock in")).to_be_visible()
    return page


def on_the_server(page, label):
    """Reads the page as the server gives it now, with none of its scripts or styles."""
    plain = page.context.new_page()
    plain.route("**/*", lambda route: route.abort())
    plain.set_content(page.request.get(page.url).text())
    field = chosen(plain, label).or_(plain.get_by_role("textbox", name=label))
    value = field.input_value()
    plain.close()
    return value


def saved(page):
    return page.get_by_text("Saved.", exact=True)


@pytest.mark.slow
def test_a_night_choice_outlives_going_offline_a_reload_and_a_slow_request(server, visit):
    ada = at_a_form(server, visit)
    answer(ada, "Investigate", 1)
    expect(saved(ada)).to_be_visible()

    ada.context.set_offline(True)
    offline = answer(ada, "Investigate", 2)
    expect(ada.get_by_text("Not saved yet")).to_be_visible()
    expect(saved(ada)).to_have_count(0)
    ada.context.set_offline(False)
    expect(saved(ada)).to_be_visible()
    assert on_the_server(ada, "Investigate") == offline

    held = []
    ada.route("**/choose", lambda route: held.append(route.request.post_data) or route.abort())
    answer(ada, "Investigate", 3)
    last = answer(ada, "Investigate", 4)
    expect(ada.get_by_text("Not saved yet")).to_be_visible()
    ada.reload()
    expect(chosen(ada, "Investigate")).to_have_value(last)
    ada.unroute("**/choose")
    expect(saved(ada)).to_be_visible()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert ada.request.post(f"{ada.url}choose", data=held[0], headers=form).status == 409
    assert on_the_server(ada, "Investigate") == last
    assert "choice-" not in kept_in_the_browser(ada)


def test_a_choice_that_came_too_late_is_owned_up_to(server, visit):
    ada = at_a_form(server, visit)
    phase = ada.locator(TASK_PHASE).input_value()
    ada.route("**/choose", lambda route: route.abort())
    answer(ada, "Investigate", 1)
    send_directly(ada, f"{ada.url}choose", phase=phase, lock="")
    ada.unroute("**/choose")
    expect(ada.get_by_text("Your last change for Night 0 wasn't saved in time")).to_be_visible()


@pytest.mark.slow
def test_a_god_who_picks_one_player_twice_moves_them_and_goes_on_saving(server, visit):
    ada = at_a_form(server, visit, "gods")
    for label in ("Ghost", "Your Cal", "Medic"):
        twice = answer(ada, label, 1)
    expect(ada.locator(TOASTS)).to_contain_text("“Ghost” is empty again")
    later = answer(ada, "Priest", 2)
    expect(saved(ada)).to_be_visible()
    expect(question(ada, "Ghost").locator("small")).to_have_text(["Medic", "Priest"])
    for label, value in {"Ghost": "", "Your Cal": twice, "Medic": twice, "Priest": later}.items():
        expect(chosen(ada, label)).to_have_value(value)
        assert on_the_server(ada, label) == value


def test_notes_outlive_back_a_reload_going_offline_and_a_lost_answer(server, visit):
    (ada,) = seats(server, visit, "Ada")
    follow(ada, "Notebook")
    note = ada.get_by_role("textbox", name="Bruno")
    note.fill("\nQuiet")
    ada.go_back()
    ada.go_forward()
    expect(note).to_have_value("\nQuiet")
    note.fill("Too quiet")
    ada.reload()
    expect(note).to_have_value("Too quiet")

    ada.context.set_offline(True)
    note.fill("Offline")
    expect(ada.get_by_text("Not saved yet")).to_be_visible()
    ada.context.set_offline(False)
    expect(saved(ada)).to_be_visible()
    assert on_the_server(ada, "Bruno") == "Offline"

    line = LostAnswers(ada, "**/note")
    note.fill("Arrived unheard")
    line.wait_for(1)
    note.fill("And then more")
    line.mend()
    expect(saved(ada)).to_be_visible()
    assert on_the_server(ada, "Bruno") == "And then more"
    assert "And then more" not in kept_in_the_browser(ada)


@pytest.mark.slow
def test_a_second_device_asks_before_it_writes_over_a_note(server, visit):
    (ada,) = seats(server, visit, "Ada")
    follow(ada, "Notebook")
    other = another_tab(ada)
    ada.get_by_role("textbox", name="Bruno").fill("<b>First</b>")
    expect(saved(ada)).to_be_visible()
    other.get_by_role("textbox", name="Bruno").fill("Second")
    expect(other.get_by_role("alert")).to_contain_text("There it says:<b>First</b>")
    assert on_the_server(ada, "Bruno") == "<b>First</b>"
    click(other, "Keep both")
    expect(saved(other)).to_be_visible()
    assert on_the_server(ada, "Bruno") == "<b>First</b>\nSecond"
