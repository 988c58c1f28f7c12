import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium
from tests.browser.pages import pass_moments
from tests.browser.shared_site import Site

expect.set_options(timeout=30_000)

# A page's script can lead to another page at any time, and a test is quick enough to use that one
# before its modules have run. Playwright waits for a control inside something that is disabled.
WAIT_FOR_THE_SCRIPTS = """new MutationObserver((_, watcher) => {
  watcher.disconnect();
  const root = document.documentElement;
  if (document.readyState !== "loading") return;
  root.ariaDisabled = "true";
  addEventListener("DOMContentLoaded", () => { root.ariaDisabled = null; });
}).observe(document, { childList: true })"""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert running.errors == []


@pytest.fixture(autouse=True)
def _leave_no_game_running(server):
    yield
    server.stop_timers()


# By module, so that other modules can use Django's ORM.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser):
    """Opens an address in a new browser profile. Any script error or CSP report fails the test.

    Moments are skipped and nothing is animated, unless the test asks for `moments`.
    """
    profiles = []
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, width=1280, before=None, moments=False, **options):
        options.setdefault("reduced_motion", "no-preference" if moments else "reduce")
        profile = browser.new_context(viewport={"width": width, "height": 740}, **options)
        profiles.append(profile)
        profile.add_init_script(WAIT_FOR_THE_SCRIPTS)
        page = profile.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note)
        page.on("dialog", lambda dialog: dialog.accept())
        if not moments:
            pass_moments(page)
        if before:
            before(page)
        page.goto(url)
        if "#/" in url and options.get("java_script_enabled", True):  # it hands its key over first
            expect(page.locator("#open-link")).to_have_count(0)
            page.wait_for_load_state()
        return page

    yield open_page
    for profile in profiles:
        profile.close()
    assert faults == []
