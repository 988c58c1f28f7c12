"""What a reader scrolls past is read. What the page jumps over isn't."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import COMPOSER_PHASE, POSTS, THREAD, post_numbered
from tests.browser.remote import Remote
from tests.servers import wait_until

pytestmark = pytest.mark.slow  # it needs a long thread


def first_unread(page, table):
    return int(
        page.request.get(f"{table}unread/", max_redirects=0).headers["location"].split("-")[-1]
    )


def test_missed_posts_stay_unread_until_they_are_scrolled_past(server, visit):
    demo = server.demo()
    ada = visit(demo["players"]["Ada"])
    bruno = Remote.by_link(server, demo["players"]["Bruno"])
    table = ada.url
    day = ada.locator(COMPOSER_PHASE).input_value()
    ada.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    for number in range(55):
        bruno.do("post", phase=day, text=f"Line {number}")
    expect(ada.get_by_text("Line 54", exact=True)).to_be_attached()
    ada.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(post_numbered(ada, 3)).to_be_in_viewport()
    expect(ada.get_by_role("button", name="New below")).to_be_visible()
    ada.goto(f"{table}votes/")  # leaving a page saves its mark
    assert 3 < wait_until(lambda: first_unread(ada, table) > 3 and first_unread(ada, table)) < 15

    ada.goto(f"{table}thread/?page=1")
    post_numbered(ada, 50).scroll_into_view_if_needed()
    expect(ada.locator(THREAD)).to_have_attribute("data-read", "50")
    ada.goto(f"{table}thread/?page=2")
    ada.locator(POSTS).last.scroll_into_view_if_needed()
    last = int(ada.locator(POSTS).last.get_attribute("data-number"))
    expect(ada.locator(THREAD)).to_have_attribute("data-read", str(last))
    ada.goto(f"{table}votes/")
    assert wait_until(lambda: first_unread(ada, table) == last)


def test_a_page_that_stays_open_saves_its_mark_with_no_request(server, visit):
    demo = server.demo()
    ada = visit(demo["players"]["Ada"], before=lambda page: page.clock.install())
    asked = []
    ada.on("request", lambda request: asked.append(request.url))
    bruno = Remote.by_link(server, demo["players"]["Bruno"])
    for text in ("A line", "The last line"):
        bruno.do("post", phase=ada.locator(COMPOSER_PHASE).input_value(), text=text)
    ada.get_by_text("The last line", exact=True).scroll_into_view_if_needed()
    last = ada.locator(POSTS).last.get_attribute("data-number")
    expect(ada.locator(THREAD)).to_have_attribute("data-read", last)
    assert first_unread(ada, ada.url) < int(last)
    ada.clock.fast_forward("06:00")
    wait_until(lambda: first_unread(ada, ada.url) == int(last))
    ada.wait_for_timeout(300)
    ada.evaluate("dispatchEvent(new Event('pagehide'))")  # with nothing left to save
    ada.wait_for_timeout(300)
    assert [url for url in asked if "mark-read" in url] == []
