"""No request that a link leads to has its key where a proxy would log it."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import answer, chosen, click, follow


@pytest.mark.slow
def test_a_link_opens_and_no_address_or_referer_has_its_key(server, visit):
    logged = []

    def note(event):
        logged.append(event["request"]["url"])

    def note_referer(event):
        sent = {name.lower(): value for name, value in event["headers"].items()}
        logged.append(sent.get("referer", ""))

    def log(page):
        # Playwright's own events give a request as it was drafted, and not as it was sent.
        network = page.context.new_cdp_session(page)
        network.on("Network.requestWillBeSent", note)
        network.on("Network.requestWillBeSentExtraInfo", note_referer)
        network.send("Network.enable")
        page.on("websocket", lambda socket: logged.append(socket.url))

    mod = visit(f"{server.url}/new/", before=log)
    mod.get_by_label("Run it myself").check()
    mod.get_by_label("Your name").fill("Morgan")
    mod.get_by_label("Players' names").fill("Ada, Bo, Cy, Dee, Eli, Fay")
    click(mod, "Create the game")
    follow(mod, "Dashboard")
    mod.get_by_text("Seat links: off").click()
    click(mod, "Turn seat links on")
    links = [
        mod.get_by_label(f"Copy the link of {name}").get_attribute("data-copy")
        for name in ("Ada", "Bo")
    ]

    ada = visit(links[0], width=360, before=log)
    bo = ada.context.new_page()
    bo.goto(links[1])
    expect(bo.get_by_role("heading", name="Bo", exact=True)).to_be_visible()
    # What is in the address bar works in another browser.
    other_phone = visit(ada.url, before=log)
    expect(other_phone.get_by_role("heading", name="Ada", exact=True)).to_be_visible()
    picked = answer(ada, "Investigate", "Cy")
    expect(chosen(other_phone, "Investigate")).to_have_value(picked)

    mod.goto(f"{server.url}/account/")
    links.append(mod.get_by_label("Your private link").input_value())
    laptop = visit(links[-1], before=log)
    expect(laptop.get_by_role("link", name="You", exact=True)).to_be_visible()
    assert laptop.url == f"{server.url}/"
    assert any(line.endswith("/choose") for line in logged)
    assert [line for line in logged for link in links if link.split("/")[-2] in line] == []
