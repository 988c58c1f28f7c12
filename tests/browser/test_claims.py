"""Making a claim on a phone, and seeing it on the TV."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import THREAD, click, follow
from tests.browser.remote import Remote
from tests.records import NAMES


def first_day(server, size):
    host = Remote(server, NAMES[0]).create(size=size, mafia=1)
    people = [
        host,
        *(Remote(server, name, host.path).do("join", name=name) for name in NAMES[1:size]),
    ]
    host.do("start")
    for person in people:
        person.do("confirm")
    for person in people:
        person.play("choose", lock="")
    return people


@pytest.mark.slow
@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_lie_told_on_a_phone_is_drawn_on_the_tv(server, visit, has_scripts):
    ada, *_ = first_day(server, 4)
    tv = visit(f"{server.url}{ada.path}screen/")
    expect(tv.get_by_text("No votes yet")).to_be_visible()
    phone = visit(server.url + ada.path, 360, before=ada.sign_in, java_script_enabled=has_scripts)
    follow(phone, "Claim")
    question = phone.locator(".claim-question")
    question.locator("summary").click()
    question.get_by_role("radio", name="Bo", exact=True).check()
    phone.get_by_role("radio", name="Mafia").check()
    question.locator("summary").click()
    expect(question.locator(".pick:visible")).to_have_text("Bo")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    click(phone, "Post the claim")

    expect(phone.locator(THREAD)).to_contain_text("Investigate: Bo, found mafia.")
    expect(tv.locator(".arena-arrow.is-mafia")).to_have_count(1)
