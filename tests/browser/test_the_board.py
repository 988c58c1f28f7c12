"""The board on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LostAnswers
from tests.browser.remote import Remote

KILLS = {"Ada": 1, "Bo": 2, "Cy": 0, "Dee": 0, "Eli": 3}


@pytest.mark.slow
def test_a_lie_is_entered_found_and_mended(server, visit):
    rules = {"mafia": 1, "cops": "", "first_night_kills": "on", "scoreboard": "named"}
    host = Remote(server, "Ada").create(size=5, **rules)
    people = [host, *(Remote(server, name, host.path) for name in list(KILLS)[1:])]
    for person in people[1:]:
        person.do("join", name=person.name)
    host.do("start")
    for person in people:
        person.do("confirm")
    ada = host.open(visit, width=360)
    ada.goto(f"{server.url}{host.path}notebook/")
    expect(ada.get_by_text("The board fills in once a night has ended.")).to_be_visible()
    for person in people:
        person.play("choose", lock="", **{"choice-kill": KILLS[person.name]})
    verdict = ada.locator(".verdict-bar > a:visible")
    expect(verdict).to_have_text("It can be completed")

    line = LostAnswers(ada, "**/board/entries")
    for teller, target in (("Bo", "Eli"), ("Cy", "Ada"), ("Dee", "Ada"), ("Eli", "Dee")):
        ada.get_by_role("button", name=f"{teller}, Night 0: Kill").click()
        ada.get_by_role("dialog").get_by_label(target).click()
    expect(ada.get_by_text("sent again until it does")).to_be_visible()
    line.mend()
    expect(verdict).to_have_text("It doesn't add up")

    ada.get_by_role("button", name="Try Cy").click()
    expect(verdict).to_have_text("It adds up, with your changes")
    ada.reload()
    expect(verdict).to_have_text("It adds up, with your changes")
    ada.locator("#board-what-if").get_by_role("button", name="Bo").click()
    expect(ada.get_by_text("Cy goes too.")).to_be_visible()
    assert ada.evaluate("document.documentElement.scrollWidth") == 360
