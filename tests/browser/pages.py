"""Where things are on a page, and doing things there as a person would."""

import re

import httpx
from playwright.sync_api import expect

from tests.browser.remote import Remote
from tests.records import NAMES
from tests.servers import wait_until

# The table
PHASE = "[data-phase]"
COUNTDOWN = "[data-countdown]"
CLOCK = ".clock"
TO_DO = ".todo"
CARD = ".card"
ODDS_STRIP = "[data-panel=odds_strip] > *"
BOARD = "[data-board]"
LEADER = ".leader"
BALLOT_BUTTON = "[data-cast]"
FORECAST = "#forecast"
VOTES = ".votes"
WAGONS = ".wagons"
NOTICE = ".notice"
TOASTS = "#toasts"
EACH_TOAST = "#toasts > *"
SPOKEN = "#spoken"
TASK_PHASE = "form.task [name=phase]"
LOBBY_SEATS = ".lobby-seats li"
LOBBY_CHAT = "#lobby-lines"
RESERVES = "#reserves"
PLAYERS = ".players"
ENDING = ".ending"
ENDING_ROWS = ".ending tbody tr"
MOMENT = ".curtain"

# The thread
THREAD = "#posts"
POSTS = ".post"
WRITERS = ".post .writer"
PLAYERS_WORDS = ".post:not(.official) .words"
EFFECT = "#effect"
PREVIEW_BOLD = "#preview strong"
COMPOSER_PHASE = "#composer [name=phase]"

# Gods
SHEET_LINES = ".sheet li"
RECOUNT = ".recount"
GRID_ROWS = ".grid tbody tr"

# The room
ROOM_CODE = "[data-room-code]"
ARENA_GUESTS = ".arena-guests"
ARENA_PROGRESS = ".arena-progress"
ARENA_WAGONS = ".arena-wagons"
ARENA_ARROWS = ".arena-arrow"
ARENA_OUT = ".arena-seat.is-out"
ARENA_ENDING = ".arena-ending"
ARENA_FLIP = ".curtain[data-kind=flip]"

# A device that is passed round
GATE = "[data-gate]"
SECRETS = "[data-secrets]"

# The dashboard
SEATS = "[data-panel=seats]"
SEAT_ROWS = "[data-panel=seats] .roster > li"
AUDIT_ENTRIES = "#audit li:not(.hint)"

# Signing in
USERNAME = "[name=username]"
PASSWORD = "[name=password]"
PASSWORD_BOXES = "[type=password]"


def click(page, name, **options):
    page.get_by_role("button", name=name, exact=True).click(**options)
    if not options.get("no_wait_after"):
        page.wait_for_load_state()  # if it led to a page, for that page's styles and scripts


def follow(page, name, exact=True):
    page.get_by_role("link", name=name, exact=exact).click()
    page.wait_for_load_state()


def phase(page):
    return page.locator(PHASE)


def post_numbered(page, number):
    return page.locator(f"#post-{number}")


def open_control(dashboard, name, player=None):
    if player:
        row = dashboard.locator(SEATS).get_by_role("link", name=player, exact=True)
        if row.get_attribute("aria-expanded") == "false":
            row.click()
        expect(row).to_have_attribute("aria-expanded", "true")
    panel = dashboard.locator(f"details.control[id^={name}]")
    if panel.get_attribute("open") is None:
        panel.locator("summary").click()
    return panel


def open_fold(page, label):
    """In the form for a game's settings, where a hint may use the same words."""
    page.locator(".fold summary").get_by_text(label, exact=True).click()


def open_pane(page, name):
    """Table, Talk or You. A wide page shows all three."""
    link = page.locator(".dock").get_by_role("link", name=name, exact=True)
    if link.is_visible():
        link.click()


def place(page, name):
    return page.locator(f"{BOARD} .pick").filter(has=page.get_by_text(name, exact=True))


def use_board(page, name):
    """Votes by day, and points by night."""
    open_pane(page, "Table")
    place(page, name).get_by_role("radio").check()
    page.locator(BALLOT_BUTTON).click()


def question(page, label):
    return page.locator(".question").filter(has=page.locator("legend", has_text=label))


def chosen(page, label):
    return question(page, label).locator(":checked")


def answer(page, label, who):
    """Picks a face for a question, by its name or its position. Returns the seat's number."""
    step = page.locator(".steps button").filter(has=page.get_by_text(label, exact=True))
    expect(question(page, label)).to_be_attached()
    if step.count():
        step.click()
    asked = question(page, label)
    radio = (
        asked.get_by_role("radio").nth(who)
        if isinstance(who, int)
        else asked.get_by_role("radio", name=re.compile(rf"^{who}\b"))
    )
    seat = radio.get_attribute("value")  # first, as the next question may take its place
    radio.check()
    return seat


def post(page, text):
    open_pane(page, "Talk")
    page.get_by_label("Your post").fill(text)
    page.get_by_role("button", name="Post").click()
    expect(page.get_by_label("Your post")).to_have_value("")


def create_game(page, name, size, day=60, night=60):
    """From the create form to the lobby. Returns the link to share."""
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Players", exact=True).fill(str(size))
    open_fold(page, "Pace and deadlines")
    page.get_by_label("Custom").check()
    for label, seconds in (("Day", day), ("Night", night), ("Twilight", 1)):
        page.get_by_label(label, exact=True).fill(str(seconds))
        page.get_by_label(f"{label}: unit").select_option("seconds")
    click(page, "Create the game")
    return page.get_by_label("Link to this game").input_value()


def join(page, name):
    page.get_by_label("Your name").fill(name)
    click(page, "Take a seat")
    expect(page.get_by_role("button", name="Leave")).to_be_visible()
    return page


def start(host, *others):
    click(host, "Fill empty seats with bots")
    click(host, "Start the game")
    for page in (host, *others):
        click(page, "Confirm")


# In the page and all at once: between a look and a click from outside, the phase could end.
TAKE_A_TURN = """() => {
  const task = document.querySelector("form.task");
  const ballot = document.querySelector(".ballot");
  if (task) {
    task.querySelectorAll(".question").forEach((each) => each.querySelector("input").click());
    task.querySelector("[name=lock]").click();
  } else if (ballot) {
    const open = [...document.querySelectorAll("[data-board] .pick:has(:enabled)")];
    const size = (place) => Number(place.querySelector(".tally")?.lastChild.data ?? 0);
    const leader = open.reduce((most, each) => (size(each) > size(most) ? each : most), open[1]);
    leader.querySelector("input").click();
    ballot.querySelector("button").click();
  }
}"""


def let_time_pass(page, until, skip=None, step=4):
    """`skip` is a site's way to put its clock forward, which it does by `step` between looks."""

    def is_over():
        if until():
            return True
        if skip:
            skip(seconds=step)
        page.wait_for_timeout(300)
        return False

    wait_until(is_over, 240 if skip else 900)


def skip_to(page, title, site):
    let_time_pass(page, lambda: phase(page).inner_text().strip() == title, site.skip)


def play_to_the_end(*pages, skip=None):
    def is_finished():
        for page in pages:
            page.evaluate(TAKE_A_TURN)
        return phase(pages[0]).inner_text().strip() == "Finished"

    let_time_pass(pages[0], is_finished, skip, step=15)  # no phase to stop in, so in long strides
    for page in pages:
        expect(phase(page)).to_have_text("Finished")


def play_a_whole_game(visit, url, size, skip=None):
    """Three people in three profiles, with bots in the other seats. Returns their pages."""
    ada = visit(f"{url}/new/")
    link = create_game(ada, "Ada", size)
    bo = join(visit(link, width=360), "Bo")
    cy = join(visit(link, width=360), "Cy")
    pages = [ada, bo, cy]
    frames = []
    expect(ada.locator(LOBBY_SEATS, has_text="Cy")).to_be_visible()
    cy.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    cy.reload()
    for page in pages:
        page.evaluate("window.neverReloaded = true")
    start(ada, bo, cy)

    for page in pages:
        answer(page, "Investigate", 0)
        click(page, "Lock in")
    for page in pages:
        expect(phase(page)).to_have_text("Day 1")
        expect(page.locator(CARD)).to_contain_text("If you are the cop")
    open_pane(bo, "Talk")
    bo.get_by_label("Your post").fill("Half a thought")
    post(ada, "Good morning. **vote: Cy**")
    for page in (bo, cy):
        expect(page.locator(THREAD)).to_contain_text("Good morning.")
        expect(page.locator(VOTES)).to_contain_text("Cy (")
    expect(bo.get_by_label("Your post")).to_have_value("Half a thought")

    play_to_the_end(*pages, skip=skip)
    for page in pages:
        expect(page.locator(ENDING)).to_contain_text("won")
        assert page.evaluate("window.neverReloaded")
    assert any("Good morning." in frame for frame in frames)
    return pages


def seats(server, visit, *names):
    demo = server.demo()
    return [visit(demo["players"][name]) for name in names]


def lobby(server, visit, size, **options):
    """Ada's page, in a lobby that she has made."""
    return Remote(server, "Ada").create(size=size, pace="live").open(visit, **options)


def new_desk(server, visit, names=NAMES[:8]):
    mod = Remote(server, "Morgan").create(mode="mod_run", roster="\n".join(names))
    return mod.open(visit, width=360, permissions=["clipboard-read", "clipboard-write"])


def another_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    return tab


def send_directly(page, url, **fields):
    """As another device of the same person would, without the page's script."""
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    headers = {"Accept": "application/json", "X-CSRFToken": cookies["csrftoken"]}
    response = page.request.post(url, form=fields, headers=headers)
    assert response.ok, response.text()


def kept_in_the_browser(page):
    return page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")


class LostAnswers:
    """Lets each POST to an address reach the server, and drops its answer, until `mend()`."""

    def __init__(self, page, pattern):
        self.page = page
        self.is_broken = True
        self.arrived = 0
        page.route(pattern, self._relay)

    def _relay(self, route):
        request = route.request
        if not self.is_broken or request.method != "POST":
            return route.continue_()
        # Not through the browser, which would keep the cookies of an answer that it never got.
        body = request.post_data_buffer
        headers = request.all_headers()
        httpx.post(request.url, content=body, headers=headers, trust_env=False)
        self.arrived += 1
        return route.abort()

    def wait_for(self, tries):
        wait_until(lambda: self.page.wait_for_timeout(20) or self.arrived >= tries)

    def mend(self):
        self.is_broken = False


def pass_moments(page):
    """From now on, this profile's pages skip each moment as it comes, as a player in a hurry."""
    page.context.add_init_script(_PASS_MOMENTS)
    page.evaluate(_PASS_MOMENTS)


_PASS_MOMENTS = """document.addEventListener("moment", () =>
  queueMicrotask(() => document.querySelector(".curtain footer .primary")?.click()))"""
