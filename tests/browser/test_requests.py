"""What one person's action makes the other pages ask for, and the load's client with them."""

import asyncio
import re
import threading
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from ops.load.pages import Page
from ops.players import new_http
from tests.browser import pages
from tests.browser.remote import Remote
from tests.records import NAMES
from tests.servers import wait_until

pytestmark = pytest.mark.slow  # they wait in real time, to show that nothing is asked

OWN = ["catch-up own"]
FOLLOWED = "[data-board], [data-panel=count], [data-panel=players], #posts, .arena-wagons"


def described(url):
    address = urlsplit(str(url))
    return " ".join([address.path.rpartition("/")[2], *parse_qs(address.query).get("only", [])])


def watch(page):
    asked = []

    def note(request):
        if request.resource_type == "fetch" and "/games/" in request.url:
            asked.append(described(request.url))

    page.on("request", note)
    return asked


@contextmanager
def load_client(person):
    """Follows the game in a thread, as Playwright has this one's loop. Yields its requests."""
    asked = []
    stop = threading.Event()

    async def note(request):
        if "/games/" in request.url.path:
            asked.append(described(request.url))

    async def follow():
        async with new_http(person.site.url) as http:
            http.event_hooks = {"request": [note]}
            page = Page(http, person.path, person.session)
            await page.open()
            await asyncio.to_thread(stop.wait)
            await page.close()

    thread = threading.Thread(target=lambda: asyncio.run(follow()))
    thread.start()
    try:
        yield asked
    finally:
        stop.set()
        thread.join()


class Onlookers:
    """A player who is the host, a spectator, the shared screen, and the load's client."""

    def __init__(self, visit, host, client):
        url = host.site.url + host.path
        self.player = visit("about:blank", before=host.sign_in)
        self.spectator = visit("about:blank", width=390)
        self.screen = visit("about:blank")
        self.asked = [watch(self.player), watch(self.spectator), watch(self.screen), client]
        self.player.goto(url)
        self.spectator.goto(url)
        self.screen.goto(f"{url}screen/")
        self.settle(lambda: all(self.asked))
        self.forget()

    def settle(self, condition):
        wait_until(lambda: self.player.wait_for_timeout(50) or condition())
        self.player.wait_for_timeout(300)

    def forget(self):
        """What each has asked for since last time."""
        seen = [asked.copy() for asked in self.asked]
        for asked in self.asked:
            asked.clear()
        return seen

    def see(self, selector, text, on_screen=None):
        """That all of them have it, and have asked for nothing."""
        for page in (self.player, self.spectator):
            expect(page.locator(selector)).to_contain_text(text)
        if on_screen:
            expect(self.screen.locator(on_screen[0])).to_contain_text(on_screen[1])
        self.ask_nothing()

    def ask_nothing(self):
        self.player.wait_for_timeout(400)
        assert self.forget() == [[], [], [], []]

    def equal_fresh_pages(self):
        for page in (self.spectator, self.screen):
            fresh = page.context.new_page()
            fresh.set_viewport_size(page.viewport_size)
            fresh.goto(page.url)
            for part in page.locator(FOLLOWED).all_text_contents():
                expect(fresh.locator("main")).to_contain_text(part)
            assert page.locator(".pile .face").count() == fresh.locator(".pile .face").count()
            fresh.close()

    def reach(self, title):
        for page in (self.player, self.spectator, self.screen):
            expect(pages.phase(page)).to_have_text(re.compile(title))
        self.settle(lambda: all(self.asked))
        return self.forget()


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_a_public_action_makes_no_other_page_ask(server, visit, variant):
    ada = Remote(server, "Ada").create(variant=variant, size=7)
    bo, cy, *rest = others = [Remote(server, name, ada.path) for name in NAMES[1:7]]
    bo.do("join", name="Bo")
    with load_client(ada) as client:
        table = Onlookers(visit, ada, client)
        player = table.player

        cy.do("join", name="Cy")
        table.see(".lobby-seats", "Cy", on_screen=(pages.ARENA_GUESTS, "Cy"))
        table.see(pages.CLOCK, "3 of 7 seats", on_screen=(".arena-clock", "3 of 7 seats"))
        cy.do("lobby-chat", text="<b>Evening</b>")
        table.see(pages.LOBBY_CHAT, "<b>Evening</b>")
        expect(player.locator(pages.LOBBY_SEATS, has_text="you")).to_contain_text("Ada")
        expect(player.get_by_role("button", name=re.compile("^Remove|^Hide"))).to_have_count(3)
        expect(table.spectator.locator(".lobby-seats, #lobby-lines").locator("form")).to_have_count(
            0
        )

        for person in rest:
            person.do("join", name=person.name)
        ada.do("start")
        table.reach("Welcome")
        bo.do("confirm")
        expect(player.locator("[data-unconfirmed]")).to_have_count(6)
        table.see(pages.PLAYERS, "Bo", on_screen=(pages.ARENA_PROGRESS, "1 of 7"))
        for person in (ada, *others):
            person.do("confirm")
        table.reach("Night|Appoint")

        bo.lock_in()
        table.see(pages.PLAYERS, "Bo", on_screen=(pages.ARENA_PROGRESS, "1 of 7"))
        ada.lock_in()
        expect(player.get_by_role("heading", name="Locked in")).to_be_visible()
        for person in rest:
            person.lock_in()
        table.forget()
        cy.lock_in()
        assert table.reach("Day 1") == [OWN] * 4
        expect(table.spectator.locator(f"{pages.BOARD} .pick input:disabled")).to_have_count(8)
        expect(player.locator(f"{pages.BOARD} .pick input:enabled")).to_have_count(8)
        expect(table.spectator.locator(pages.PLAYERS)).not_to_contain_text("you")

        bo.play("post", text="Good morning")
        table.see(pages.THREAD, "Good morning")
        bo.play("vote", candidate=2)
        table.see(pages.VOTES, "Cy (1)", on_screen=(pages.ARENA_WAGONS, "Cy"))
        cy.play("vote", candidate=3)
        bo.play("vote", candidate=3)
        table.see(pages.VOTES, f"{NAMES[3]} (2)", on_screen=(pages.ARENA_WAGONS, "2 votes"))
        table.equal_fresh_pages()

        if variant == "gods":
            for person in others[:4]:
                person.play("vote", candidate=-1)
            assert table.reach("Night") == [OWN] * 4
            field = player.locator(f"{pages.BOARD} .pick input").first.get_attribute("name")
            bo.play("choose", **{field: 2})
            table.see("[data-panel=pointing]", "Cy (1)", on_screen=(pages.ARENA_PROGRESS, "1 of"))


def test_a_page_whose_own_form_ends_the_phase_fetches_once(server, visit):
    ada = Remote(server, "Ada").create(size=7)
    others = [Remote(server, name, ada.path) for name in NAMES[1:7]]
    for person in others:
        person.do("join", name=person.name)
    ada.do("start")
    for person in others:
        person.do("confirm")
    frames = []
    forms = []
    page = visit("about:blank", before=ada.sign_in)
    page.clock.install()
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    page.route("**/confirm", lambda route: forms.append(route))
    asked = watch(page)
    page.goto(server.url + ada.path)
    wait_until(lambda: page.wait_for_timeout(50) or asked)
    page.get_by_role("button", name="Confirm").click()
    wait_until(lambda: page.wait_for_timeout(50) or forms)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    asked.clear()

    answer = forms[0].fetch()
    wait_until(lambda: page.wait_for_timeout(50) or any('"shared"' in each for each in frames))
    forms[0].fulfill(response=answer)
    expect(pages.phase(page)).to_contain_text("Night")
    assert asked == OWN


def test_frames_in_the_wrong_order_cost_no_request(server, visit):
    ada = Remote(server, "Ada").create(size=7)
    frames = []
    sockets = []

    def hold_frames(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(lambda frame: frames.append(frame))

    page = visit(
        "about:blank", before=lambda page: page.route_web_socket("**/socket?*", hold_frames)
    )
    asked = watch(page)
    page.goto(server.url + ada.path)
    wait_until(lambda: page.wait_for_timeout(300) or asked)
    page.wait_for_load_state("networkidle")
    asked.clear()
    for text in ("One", "Two", "Lost", "Four"):
        ada.do("lobby-chat", text=text)
    wait_until(lambda: page.wait_for_timeout(50) or len(frames) >= 4)

    sockets[0].send(frames[1])
    sockets[0].send(frames[0])
    expect(page.locator(".lobby-line")).to_have_text([re.compile("One"), re.compile("Two")])
    page.wait_for_timeout(1800)
    assert asked == []
    sockets[0].send(frames[3])
    expect(page.locator(".lobby-line")).to_have_count(4)
    assert asked == ["catch-up"]


def test_a_page_waits_as_long_as_a_busy_server_asks(server, visit):
    ada = Remote(server, "Ada").create(size=7)
    page = visit("about:blank", before=lambda page: page.clock.install())
    busy = {"code": "busy", "problem": "Too busy."}
    refusal = {"status": 503, "json": busy, "headers": {"Retry-After": "600"}}
    page.route("**/catch-up*", lambda route: route.fulfill(**refusal))
    asked = watch(page)
    page.goto(server.url + ada.path)
    expect(page.locator("main[data-offline]")).to_be_visible()
    page.clock.run_for(15000)
    page.wait_for_timeout(300)
    assert asked.count("catch-up") == 1


def test_a_page_whose_fetches_fail_tries_in_one_slowing_loop(server, visit):
    ada = Remote(server, "Ada").create(size=7)
    page = visit("about:blank", before=lambda page: page.clock.install())
    page.route("**/catch-up*", lambda route: route.fulfill(status=503, body=""))
    asked = watch(page)
    page.goto(server.url + ada.path)
    expect(page.locator("main[data-offline]")).to_be_visible()
    for _ in range(8):
        ada.do("new-link")  # each would have the page fetch
    for _ in range(30):
        page.clock.run_for(1000)
        page.wait_for_timeout(30)
    assert 4 <= asked.count("catch-up") <= 9

    page.unroute("**/catch-up*")
    page.clock.run_for(15000)
    expect(page.locator("main[data-offline]")).to_have_count(0)
