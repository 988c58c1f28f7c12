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
