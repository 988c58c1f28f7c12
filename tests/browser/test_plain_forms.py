"""Double taps and lost answers, on the forms that leave their page."""

import http.client
import secrets
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PASSWORD_BOXES, PHASE, click
from tests.servers import wait_until


def count(server, table):
    with closing(sqlite3.connect(server.folder / "data" / "games.sqlite3")) as database:
        return database.execute(f"SELECT count(*) FROM games_{table}").fetchone()[0]


def deliver(request, wait=True):
    """Sends the browser's request, and keeps the answer and its cookies from the browser."""
    address = urlsplit(request.url)
    with closing(http.client.HTTPConnection(address.netloc, timeout=30)) as connection:
        connection.request("POST", address.path, request.post_data_buffer, request.all_headers())
        if wait:
            assert connection.getresponse().status == 302


def on_next_post(page, handle):
    waiting = [handle]

    def intercept(route):
        if waiting and route.request.method == "POST":
            waiting.pop()(route)
        else:
            route.continue_()

    page.route("**/*", intercept)


def lose_the_answer(page, button):
    def lose(route):
        deliver(route.request)
        route.abort("connectionreset")

    on_next_post(page, lose)
    with page.expect_event("framenavigated"):
        click(page, button, no_wait_after=True)
    page.wait_for_load_state()
    page.reload()  # which sends the form again


def tap_twice(page, button):
    """The second tap comes after the first has reached the server, and before its answer."""

    def keep_waiting(route):
        deliver(route.request)
        route.fulfill(status=204)  # the page stays as it is

    on_next_post(page, keep_waiting)
    with page.expect_response(lambda response: response.status == 204):
        click(page, button, no_wait_after=True)
    click(page, button)


@pytest.fixture(params=[lose_the_answer, tap_twice])
def send_twice(request):
    return request.param


@pytest.fixture
def arrive(server, visit):
    return lambda path: visit(server.url + path, java_script_enabled=False)


def test_a_practice_game(server, arrive, send_twice):
    before = count(server, "game"), count(server, "user")
    page = arrive("/")
    send_twice(page, "Play a practice game")
    expect(page.locator(PHASE)).to_have_text("Night 0")
    assert "/games/" in page.url
    assert (count(server, "game") - 1, count(server, "user") - 1) == before


@pytest.mark.slow
def test_creating_a_game_and_replacing_the_link(server, arrive, send_twice):
    before = count(server, "game"), count(server, "user")
    page = arrive("/new/")
    page.get_by_label("Your name").fill("Ada")
    send_twice(page, "Create the game")
    expect(page.get_by_label("Link to this game")).to_be_visible()
    assert (count(server, "game") - 1, count(server, "user") - 1) == before

    page.goto(server.url + "/account/")
    old_link = page.get_by_label("Your private link").input_value()
    send_twice(page, "Replace the link")
    expect(page.get_by_text("The old link no longer works")).to_have_count(1)
    expect(page.get_by_label("Your private link")).not_to_have_value(old_link)


def test_creating_an_account(arrive, send_twice):
    page = arrive("/sign-up/")
    page.get_by_label("Username").fill(f"ada{secrets.token_hex(4)}")
    for box in page.locator(PASSWORD_BOXES).all():
        box.fill("a long enough phrase")
    send_twice(page, "Create the account")
    expect(page.get_by_text("Your account is ready.")).to_be_visible()
    expect(page.get_by_role("link", name="You", exact=True)).to_be_visible()


def test_a_write_is_finished_when_its_sender_leaves(server, arrive):
    def leave(route):
        deliver(route.request, wait=False)
        route.fulfill(status=204)

    before = count(server, "game")
    page = arrive("/")
    on_next_post(page, leave)
    with page.expect_response(lambda response: response.status == 204):
        click(page, "Play a practice game", no_wait_after=True)
    wait_until(lambda: count(server, "game") == before + 1)
