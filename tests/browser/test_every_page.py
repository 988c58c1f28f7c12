"""Each kind of page, at phone width and in both themes: axe-core, and no sideways scrolling."""

from datetime import date, timedelta

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.pages import (
    PASSWORD,
    USERNAME,
    chosen,
    click,
    create_game,
    follow,
    open_control,
    open_pane,
    phase,
    place,
    post,
    skip_to,
    start,
    use_board,
)
from tests.records import VECTORS

pytestmark = pytest.mark.slow  # a sweep over every page

MARKUP = (
    """[quote="Bruno" post=1]a[/quote] [spoiler]b[/spoiler] `c` https://example.com/a
- [color=yellow]d[/color] [color=pink]e[/color] [color=grey]f[/color] [color=purple]g[/color]
**vote: Bruno** **@Mod** """
    + "h" * 300
)
# Only these leave the page: the whole report is slow to carry over.
VIOLATIONS = "axe.run({resultTypes: ['violations']}).then(report => report.violations)"
TOO_WIDE = """[...document.querySelectorAll("body *")]
  .filter((each) => each.getBoundingClientRect().right > innerWidth)
  .slice(0, 3).map((each) => each.outerHTML.slice(0, 80))"""


class Inspector:
    def __init__(self):
        self.faults = []

    def inspect(self, page, *paths, status=200):
        base = page.url
        for path in paths or [None]:
            if path is not None:
                assert page.goto(base + path).status == status, path
                assert page.url == base + path
            page.wait_for_load_state()
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                self.faults.append((page.url, "scrolls sideways", page.evaluate(TOO_WIDE)))
            page.evaluate(AXE_SCRIPT)
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme, reduced_motion="reduce")
                # The admin's links fade from one theme to the other.
                page.evaluate("document.getAnimations().forEach(fade => fade.cancel())")
                for found in page.evaluate(VIOLATIONS):
                    if found["impact"] in ("serious", "critical"):
                        self.faults.append(
                            (page.url, theme, found["id"], found["nodes"][0]["html"])
                        )
        if paths:
            page.goto(base)


def test_the_site_and_a_lobby(server, visit):
    page = visit(f"{server.url}/", width=360)
    inspector = Inspector()
    inspector.inspect(page, "", "rules/", "new/", "sign-in/", "sign-up/", "forgot/", "records/")
    inspector.inspect(page, "x", "invitation/x/", status=404)
    page.goto(f"{server.url}/new/")
    link = create_game(page, "W" * 30, 6, day=600, night=600)
    inspector.inspect(page)
    inspector.inspect(visit(link, width=360))
    click(page, "Fill empty seats with bots")
    click(page, "Start the game")
    expect(phase(page)).to_have_text("Welcome")
    inspector.inspect(page)
    click(page, "Confirm")
    expect(phase(page)).to_have_text("Night 0")
    inspector.inspect(page)
    page.goto(f"{server.url}/")
    inspector.inspect(page, "", "account/", "notices/")
    assert not inspector.faults, str(inspector.faults)


def test_a_game_its_dashboard_and_its_replay(server, visit):
    demo = server.demo()
    inspector = Inspector()
    ada = visit(demo["players"]["Ada"], width=360)
    mod = visit(demo["mod"], width=360)
    post(ada, MARKUP)
    for pane in ("Talk", "You"):
        open_pane(ada, pane)
        inspector.inspect(ada)
    ada.goto(ada.url.partition("#")[0])
    inspector.inspect(ada, "", "thread/", "votes/", "notebook/", "posts/3/count/", "screen/")
    inspector.inspect(mod, "dashboard/")
    mod.goto(demo["dashboard"])
    open_control(mod, "abandon").get_by_label("Reason").fill("Enough")
    click(mod, "Abandon the game")
    expect(phase(ada)).to_have_text("Abandoned")
    inspector.inspect(ada, "", "replay/?step=1", "replay/worlds/", "replay/log/")
    assert not inspector.faults, str(inspector.faults)


def test_a_profile_and_the_operators_pages(server, visit):
    server.demo()
    server.run("create-admin", "root", input="a long enough phrase\n", check=True)
    page = visit(f"{server.url}/sign-in/", width=360)
    inspector = Inspector()
    page.locator(USERNAME).fill("root")
    page.locator(PASSWORD).fill("a long enough phrase")
    click(page, "Sign in")
    page.wait_for_url(f"{server.url}/")
    inspector.inspect(page, "status/", "admin/", "admin/games/game/", "admin/games/user/")
    page.goto(f"{server.url}/account/")
    follow(page, "Your finished games", exact=False)
    inspector.inspect(page)
    assert not inspector.faults, str(inspector.faults)


def test_a_group(server, visit):
    page = visit(f"{server.url}/groups/", width=360)
    inspector = Inspector()
    inspector.inspect(page)
    page.get_by_label("The group's name").fill("W" * 60)
    page.get_by_label("Your name").fill("W" * 30)
    page.get_by_role("button", name="Start the group").click()
    guest = visit(page.get_by_label("Link to this group").input_value(), width=360)
    inspector.inspect(guest)
    guest.get_by_label("Your name").fill("Bo")
    guest.get_by_role("button", name="Join the group").click()
    expect(guest.get_by_role("heading", name="Standings")).to_be_visible()
    follow(page, "Set a time")
    page.get_by_label("Date and time").fill(f"{date.today() + timedelta(days=200)}T20:00")
    click(page, "Save the time")
    click(page, "Yes")
    expect(page.get_by_role("button", name="Yes")).to_have_attribute("aria-pressed", "true")
    inspector.inspect(page, "", "time/", "manage/", "settings/")
    assert not inspector.faults, str(inspector.faults)


def test_gods(server, visit):
    page = visit(f"{server.url}/new/?variant=gods", width=360)
    inspector = Inspector()
    create_game(page, "Ada", 30, day=600, night=600)
    start(page)
    expect(phase(page)).to_have_text("Appointing")
    inspector.inspect(page)
    click(page, "Fill the rest at random")
    expect(chosen(page, "Priest")).not_to_have_value("")
    click(page, "Lock in")
    skip_to(page, "Day 1", server)
    use_board(page, "Ada")
    expect(place(page, "Ada")).to_contain_text("chosen by")
    server.skip(seconds=600)
    skip_to(page, "Night 1", server)
    inspector.inspect(page, "", "notebook/")
    page.goto(f"{server.url}/records/")
    page.get_by_label("The file").set_input_files(VECTORS / "gods/twelve.json")
    click(page, "Open its replay")
    inspector.inspect(page, "?step=3")
    assert not inspector.faults, str(inspector.faults)
