"""A control that has just appeared under a finger doesn't take its tap. All others do."""

from playwright.sync_api import expect

from tests.browser.pages import GATE, SECRETS, click, lobby, phase
from tests.browser.test_one_device import NAMES, sit_down, take_the_phone

# The moment is drawn out, so that a busy machine can't miss it.
A_LONG_MOMENT = """{
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, time) {
    return animate.call(this, frames, frames.pointerEvents ? 60000 : time);
  };
  undefined; // or Playwright would call the function
}"""
LET_IT_PASS = """document.getAnimations()
  .filter((each) => each.effect.getKeyframes()[0]?.pointerEvents)
  .forEach((each) => each.finish())"""
# So that the next control is under the finger, whatever the layout.
IN_ONE_SPOT = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`.gate button, [name=lock], .turn-begin:not([open]) > summary {
    position: fixed; inset: 600px 0 auto; width: 100%; z-index: 9 }`);
  document.adoptedStyleSheets = [sheet];
}"""


def test_a_double_tap_neither_shows_a_turn_nor_locks_one_in(server, visit):
    phone = sit_down(visit, f"{server.url}/new/", NAMES)
    take_the_phone(phone, "Ada")
    phone.get_by_text("Got it").click()
    phone.get_by_role("button", name="Lock in").tap(trial=True)  # until it may be tapped
    for script in (A_LONG_MOMENT, IN_ONE_SPOT):
        phone.add_init_script(script)
        phone.evaluate(script)
    phone.route("**/main.js", lambda route: route.abort())  # as if the modules were still to come
    sent = []
    phone.on("request", lambda request: request.method == "POST" and sent.append(request.url))

    def tap(times=1):
        for slip in range(times):
            phone.touchscreen.tap(180 + 4 * slip, 620 + 4 * slip)

    phone.evaluate(LET_IT_PASS)
    with phone.expect_navigation():
        tap()  # "Lock in"
    expect(phone.locator(GATE)).to_contain_text("Bo")
    tap(2)
    phone.evaluate(LET_IT_PASS)
    assert len(sent) == 1

    with phone.expect_navigation():
        tap()  # "I am Bo"
    phone.evaluate(LET_IT_PASS)
    tap(2)  # "Got it", which unfolds "Lock in"
    expect(phone.get_by_role("button", name="Lock in")).to_be_visible()
    expect(phone.locator(SECRETS)).to_contain_text("Bo")
    assert len(sent) == 2


def test_what_was_there_takes_quick_taps_and_a_new_control_takes_keys(server, visit):
    ada = lobby(server, visit, 6)
    ada.evaluate(A_LONG_MOMENT)
    ada.get_by_label("Switch between light and dark").click(click_count=3)
    expect(ada.locator("html")).to_have_attribute("data-theme", "dark")

    click(ada, "Fill empty seats with bots")
    ada.get_by_role("button", name="Start the game").press("Enter")
    expect(phase(ada)).not_to_have_text("Lobby")
