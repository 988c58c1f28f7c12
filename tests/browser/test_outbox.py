"""Copying the outbox's messages, and ticking them off."""

from playwright.sync_api import expect

from tests.browser.pages import click, new_desk

NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal"]
NO_CLIPBOARD = """
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject();
    document.execCommand = () => false;
"""


def tick_of(page, name):
    return page.get_by_role("button", name=f"Sent: {name}", exact=True)


def test_a_copy_is_ticked_off_unless_it_failed(server, visit):
    mod = new_desk(server, visit)
    mod.get_by_role("radio", name="Discord").check()
    click(mod, "Copy Ada")
    expect(tick_of(mod, "Ada")).to_have_attribute("aria-pressed", "true")
    assert mod.evaluate("navigator.clipboard.readText()").startswith("**For Ada only")
    expect(mod.get_by_role("radio", name="Discord")).to_be_checked()

    mod.evaluate(f"() => {{ {NO_CLIPBOARD} }}")
    click(mod, "Copy Bo")
    expect(mod.locator("pre:visible")).to_contain_text("For Bo only")
    tick_of(mod, "Ada").click()
    expect(tick_of(mod, "Ada")).to_have_attribute("aria-pressed", "false")
    expect(tick_of(mod, "Bo")).to_have_attribute("aria-pressed", "false")


def test_a_message_in_parts_is_ticked_by_its_last_copy(server, visit):
    mod = new_desk(
        server, visit, [f"{name}_{n}_of_the_long_name" for name in NAMES for n in "2345"]
    )
    mod.get_by_role("radio", name="Discord").check()
    click(mod, "Copy Public post")
    expect(mod.locator(".copied")).to_have_count(1)
    expect(tick_of(mod, "Public post")).to_have_attribute("aria-pressed", "false")
    click(mod, "Copy 2/2 Public post")
    expect(tick_of(mod, "Public post")).to_have_attribute("aria-pressed", "true")


def test_a_large_desk_isnt_fetched_again_for_a_tick_and_fills_its_menus_as_they_are_used(
    server, visit
):
    mod = new_desk(server, visit, [f"{name} {n}" for name in NAMES for n in "234"])
    other = mod.context.new_page()
    other.goto(mod.url.partition("#")[0] + "outbox/1/")
    mod.bring_to_front()
    with other.expect_response(lambda answer: '"is_sent"' in answer.text()):
        click(mod, "Copy Ada 2")
    for page in (mod, other):
        expect(tick_of(page, "Ada 2")).to_have_attribute("aria-pressed", "true")
        expect(page.get_by_text("24 of 25 to send")).to_be_visible()

    menu = mod.locator(".cell select").first
    expect(menu.locator("option")).to_have_count(2)
    menu.focus()
    expect(menu.locator("option")).to_have_count(25)
    mod.keyboard.type("Cy")
    mod.reload()
    expect(menu.locator("option:checked")).to_have_text("Cy 2")
    click(mod, "Save")
    expect(menu.locator("[selected]")).to_have_text("Cy 2")
