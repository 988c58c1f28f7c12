"""The service worker, and what the page offers on each kind of device.

Headless Chromium has no notifications, and no test may reach its push service. So the permission,
the subscription and the display are stand-ins. The site, its task and the worker are real.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, follow
from tests.browser.remote import Remote
from tests.browser.shared_site import Site
from tests.pushes import Browser
from tests.servers import wait_until
from tests.services import https_service

pytestmark = pytest.mark.slow  # they need a site of their own

DISPLAY = """
self.shown = [];
ServiceWorkerRegistration.prototype.showNotification = async (title, options) => {
  shown.push({ title, ...options });
};
"""
ANDROID = """
window.Notification = class {
  constructor() { throw new TypeError("Illegal constructor"); }
  static get permission() { return localStorage.permission ?? "default"; }
  static async requestPermission() { return (localStorage.permission = "granted"); }
};
const held = {
  toJSON: () => SUBSCRIPTION,
  unsubscribe: async () => localStorage.removeItem("subscribed"),
};
PushManager.prototype.getSubscription = async () => (localStorage.subscribed ? held : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  if (localStorage.unreachable) throw new DOMException("", "AbortError");
  localStorage.subscribed = applicationServerKey;
  return held;
};
document.hasFocus = () => !window.isAway;
"""
IPHONE = """
Object.defineProperty(navigator, "userAgent", { value: "iPhone" });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
delete window.Notification;
delete window.PushManager;
"""
PLAIN_HTTP = """
Object.defineProperty(window, "isSecureContext", { value: false });
delete Navigator.prototype.serviceWorker;
"""
TAP = """async (path) => {
  let opened, done;
  clients.openWindow = async (url) => { opened = url; };
  WindowClient.prototype.focus = async () => { opened = "focused"; };
  const notification = { data: { path }, close() {} };
  const waitUntil = (work) => { done = work; };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
  await done;
  return opened;
}"""


@pytest.fixture(scope="module")
def service():
    with https_service() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    site = Site(tmp_path_factory.mktemp("push"))
    site.environment["PUSH_HOSTS"] = service.host
    with site:
        yield site
    assert site.errors == []


@pytest.fixture
def players(server):
    return server.demo()["players"]


@pytest.fixture
def bruno(server, players):
    return Remote.by_link(server, players["Bruno"])


@pytest.fixture
def device(service, request):
    return Browser(service, request.node.name)


@pytest.fixture
def phone(visit, players, device):
    subscription = json.dumps({"endpoint": device.endpoint, "keys": device.keys})
    script = DISPLAY + ANDROID.replace("SUBSCRIPTION", f"({subscription})")
    return visit(players["Ada"], width=390, before=lambda page: page.add_init_script(script))


def turn_on(page, server):
    # A page that loads while the worker starts isn't the worker's, and a tap wouldn't find it.
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.goto(f"{server.url}/account/")
    click(page, "Turn on notifications")
    expect(page.get_by_text("They are on")).to_be_visible()


def deliver(page, server, text):
    """As the browser's push service would. Returns the worker, once it has shown it."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    (worker,) = page.context.service_workers
    worker.evaluate(f"() => {{ {DISPLAY} }}")
    tools = page.context.new_cdp_session(page)
    found = []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.title() and found)
    push = {"origin": server.url, "registrationId": found[0]["registrationId"], "data": text}
    tools.send("ServiceWorker.deliverPushMessage", push)
    wait_until(lambda: worker.evaluate("shown"))
    return worker


def test_a_notice_reaches_the_worker_and_opens_its_post(server, bruno, phone, device):
    turn_on(phone, server)
    bruno.play("post", text="@Ada, well?")
    server.skip(seconds=300)
    (push,) = wait_until(lambda: device.shown)
    worker = deliver(phone, server, json.dumps(push))
    (shown,) = worker.evaluate("shown")
    assert shown["body"].startswith("Bruno mentioned you in post")
    assert worker.evaluate(TAP, shown["data"]["path"]) == server.url + push["path"]
    assert worker.evaluate(TAP, "/account/") == "focused"
    assert worker.evaluate(TAP, "//elsewhere.example/") == f"{server.url}/notices/"

    deliver(phone, server, "not JSON")
    assert worker.evaluate("shown[0].body") == "You have a new notice."
    assert phone.evaluate("caches.keys()") == []


def test_nobody_is_told_twice(server, bruno, players, phone, device):
    phone.evaluate("localStorage.permission = 'granted'; window.isAway = true")
    bruno.play("post", text="@Ada, with push off")
    wait_until(lambda: phone.evaluate("shown.length") == 1)

    turn_on(phone, server)
    phone.goto(players["Ada"])
    with phone.expect_response("**/push/shown"):
        bruno.play("post", text="@Ada, who is looking")
    phone.evaluate("window.isAway = true")
    bruno.play("post", text="@Ada, who is away")
    wait_until(lambda: "mentioned you" in phone.title())
    server.skip(seconds=300)
    (text,) = wait_until(lambda: device.texts)
    assert text in phone.title()
    assert phone.evaluate("shown") == []


def test_the_next_person_on_a_phone_starts_with_them_off(server, players, phone):
    turn_on(phone, server)
    click(phone, "Turn off notifications")
    expect(phone.get_by_role("button", name="Turn on notifications")).to_be_visible()
    assert phone.request.get(f"{server.url}/account/export").json()["push_subscriptions"] == []
    turn_on(phone, server)
    click(phone, "Sign out")
    follow(phone, "Sign in")
    phone.get_by_label("Your private link").fill(players["Bruno"])
    click(phone, "Carry on here")
    follow(phone, "You")
    expect(phone.get_by_role("heading", name="Bruno")).to_be_visible()
    expect(phone.get_by_role("button", name="Turn on notifications")).to_be_visible()
    wait_until(lambda: not phone.evaluate("localStorage.subscribed"))


def test_a_subscription_that_the_browser_lost_is_made_again(server, phone):
    turn_on(phone, server)
    phone.evaluate("localStorage.removeItem('subscribed')")
    phone.reload()
    wait_until(lambda: phone.evaluate("localStorage.subscribed"))


def test_a_browser_with_no_push_service_says_so(server, phone):
    phone.goto(f"{server.url}/account/")
    phone.evaluate("localStorage.unreachable = 1")
    click(phone, "Turn on notifications")
    expect(phone.get_by_role("alert")).to_contain_text("couldn't reach its push service")


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (IPHONE, "paste your link"),
        (f"{IPHONE} navigator.standalone = true", "iOS 16.4"),
        (PLAIN_HTTP, "plain HTTP"),
        ("window.Notification = { permission: 'denied' }", "They are blocked"),
        ("delete window.Notification", "This browser has none"),
    ],
    ids=["iPhone", "old iPhone", "plain HTTP", "denied", "no notifications"],
)
def test_where_push_cannot_work_there_is_advice_and_no_button(
    server, visit, players, script, advice
):
    page = visit(players["Ada"], width=390, before=lambda page: page.add_init_script(script))
    page.goto(f"{server.url}/account/")
    panel = page.locator("#this-device")
    expect(panel.get_by_text(advice)).to_be_visible()
    expect(panel.locator("[data-when]:visible")).to_have_count(1)
    expect(panel.get_by_role("button")).to_have_count(0)
