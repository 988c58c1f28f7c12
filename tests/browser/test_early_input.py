"""What is typed or chosen before the page's scripts arrive counts as if they had been there."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.pages import SECRETS, chosen, click, new_desk, question, seats
from tests.browser.remote import Remote
from tests.browser.test_one_device import NAMES, sit_down
from tests.browser.test_outbox import tick_of
from tests.browser.test_saving import at_a_form, on_the_server, saved

pytestmark = pytest.mark.slow  # each holds the scripts back, and then waits for a timed save


@contextmanager
def before_the_scripts(page, url=None, button=None):
    """The page comes from an address, or in answer to a button."""
    with page.expect_request("**/drafts.js*"):
        held = []
        page.route("**/drafts.js*", lambda route: held.append(route), times=1)
        if url:
            page.goto(url, wait_until="commit")
        else:
            button.click()
    page.evaluate("document.documentElement.ariaDisabled = null")  # or every action would wait
    yield
    held[0].continue_()
    page.wait_for_load_state()


def test_a_name_outlives_the_first_redraw(server, visit):
    table = server.url + Remote(server, "Ada").create(size=5).path
    bo = visit("about:blank", width=360)
    with bo.expect_response("**/catch-up*"), before_the_scripts(bo, table):
        bo.get_by_label("Your name").fill("Bo")
    bo.wait_for_timeout(500)  # for the answer to be drawn
    expect(bo.get_by_label("Your name")).to_have_value("Bo")


def test_notes_are_saved(server, visit):
    (ada,) = seats(server, visit, "Ada")
    notebook = ada.get_by_role("link", name="Notebook").evaluate("link => link.href")
    with before_the_scripts(ada, notebook):
        ada.get_by_role("textbox", name="Bruno").fill("Quiet")
        ada.get_by_role("textbox").last.fill("Loud")
    expect(saved(ada)).to_have_count(2)
    assert on_the_server(ada, "Bruno") == "Quiet"


def test_a_night_choice_is_saved(server, visit):
    ada = at_a_form(server, visit)
    with before_the_scripts(ada, ada.url):
        radios = question(ada, "Investigate").get_by_role("radio")
        radios.nth(1).check()
        radios.nth(2).check()
        target = radios.nth(2).get_attribute("value")
    expect(saved(ada)).to_be_visible()
    expect(chosen(ada, "Investigate")).to_have_value(target)
    assert on_the_server(ada, "Investigate") == target


def test_a_post_joins_the_draft_that_comes_back(server, visit):
    (ada,) = seats(server, visit, "Ada")
    box = ada.get_by_label("Your post")
    box.fill("Earlier")
    with before_the_scripts(ada, ada.url):
        box.fill("Later")
    expect(box).to_have_value("Earlier\nLater")
    ada.reload()
    expect(box).to_have_value("Earlier\nLater")


def test_the_format_to_copy_in_outlives_a_redraw(server, visit):
    mod = new_desk(server, visit)
    discord = mod.get_by_role("radio", name="Discord")
    with before_the_scripts(mod, mod.url):
        discord.check()
    click(mod, "Copy Ada")
    expect(tick_of(mod, "Ada")).to_have_attribute("aria-pressed", "true")
    expect(discord).to_be_checked()


def test_a_turn_is_covered_on_a_look_away(server, visit):
    phone = sit_down(visit, f"{server.url}/new/", NAMES)
    with before_the_scripts(phone, button=phone.get_by_role("button", name="I am")):
        expect(phone.locator(SECRETS)).to_be_visible()
        phone.evaluate("dispatchEvent(new Event('blur'))")
        expect(phone.locator(SECRETS)).to_have_count(0)
