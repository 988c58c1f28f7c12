"""Doing things on a page, as a person would."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as Timeout
from playwright.sync_api import expect

from tests.servers import wait_until


def click(page, name, **options):
    page.get_by_role("button", name=name, exact=True).click(**options)


def phase(page):
    return page.locator("[data-phase]")


def post(page, text):
    page.get_by_label("Your post").fill(text)
    page.get_by_role("button", name="Post").click()
    expect(page.get_by_label("Your post")).to_have_value("")


def create_game(page, name, size, day=30, night=20):
    """From the create form to the lobby. Returns the link to share."""
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Players", exact=True).fill(str(size))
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


def take_a_turn(page):
    """Whatever the page asks for just now. The phase may end under our hands."""
    quick = {"timeout": 1000}
    with suppress(Timeout):
        if page.locator("form.task").count():
            for choice in page.locator("form.task select").all():
                choice.select_option(index=1, **quick)
            page.locator("form.task [name=lock]").click(**quick)
        elif page.locator(".ballot").count() and page.locator(".votes .wagons strong").count():
            leader = page.locator(".votes .wagons strong").first.inner_text(**quick)
            page.get_by_label("Who to lynch").select_option(label=leader.rsplit(" (")[0], **quick)
            click(page, "Vote", **quick)
        elif page.locator(".ballot").count():
            page.get_by_label("Who to lynch").select_option(index=2, **quick)
            click(page, "Vote", **quick)


def play_to_the_end(*pages):
    def is_finished():
        for page in pages:
            take_a_turn(page)
        pages[0].wait_for_timeout(300)
        return phase(pages[0]).inner_text() == "Finished"

    wait_until(is_finished, 900)
    for page in pages:
        expect(phase(page)).to_have_text("Finished")


def play_a_whole_game(visit, url, size):
    """Three people in three profiles, with bots in the other seats. Returns their pages."""
    ada = visit(f"{url}/new/")
    link = create_game(ada, "Ada", size, day=60)
    bo, cy = join(visit(link, width=360), "Bo"), join(visit(link, width=360), "Cy")
    pages, frames = [ada, bo, cy], []
    expect(ada.locator(".players").first).to_contain_text("Cy")
    cy.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    cy.reload()
    for page in pages:
        page.evaluate("window.neverReloaded = true")
    start(ada, bo, cy)

    for page in pages:
        page.get_by_label("Investigate").select_option(index=1)
        click(page, "Lock in")
    for page in pages:
        expect(phase(page)).to_have_text("Day 1")
        expect(page.locator(".card")).to_contain_text("If you are the cop")
    bo.get_by_label("Your post").fill("Half a thought")
    post(ada, "Good morning. **vote: Cy**")
    for page in (bo, cy):
        expect(page.locator("#posts")).to_contain_text("Good morning.")
        expect(page.locator(".votes")).to_contain_text("Cy (")
    expect(bo.get_by_label("Your post")).to_have_value("Half a thought")

    play_to_the_end(*pages)
    for page in pages:
        expect(page.locator(".ending")).to_contain_text("won")
        assert page.evaluate("window.neverReloaded")
    assert any("Good morning." in frame for frame in frames)
    return pages
