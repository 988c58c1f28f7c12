"""What was typed stays until the server has it, and no longer."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    EACH_TOAST,
    another_tab,
    click,
    follow,
    kept_in_the_browser,
    lobby,
    new_desk,
    open_control,
    open_fold,
    phase,
    post,
    post_numbered,
    seats,
)
from tests.browser.remote import Remote


def test_quotes_outlive_back_and_two_tabs_keep_a_draft_each(server, visit):
    (ada,) = seats(server, visit, "Ada")
    box = ada.get_by_label("Your post")
    post(ada, "Quotable")
    box.fill("Mine")
    follow(ada, "Reread")
    click(ada, "Multi-quote #3")
    expect(post_numbered(ada, 3)).to_contain_text("Added")
    with ada.expect_response("**/quote"):
        click(ada, "Multi-quote #3")
    ada.go_back()
    draft = 'Mine\n[quote="Ada" post=3]\nQuotable\n[/quote]\n'
    expect(box).to_have_value(draft)

    other = another_tab(ada)
    expect(other.get_by_label("Your post")).to_have_value(draft)
    other.get_by_label("Your post").fill("Another thought")
    for page, text in ((ada, draft), (other, "Another thought")):
        page.reload()
        expect(page.get_by_label("Your post")).to_have_value(text)
    post(other, "Another thought")
    ada.reload()
    expect(box).to_have_value(draft)
    post(ada, "Done")
    assert "Quotable" not in kept_in_the_browser(ada)


def test_signing_out_leaves_no_draft_behind(server, visit):
    (ada,) = seats(server, visit, "Ada")
    ada.get_by_label("Your post").fill("I am the cop")
    ada.goto(f"{server.url}/account/")
    assert "I am the cop" in kept_in_the_browser(ada)
    click(ada, "Sign out")
    expect(ada.get_by_role("link", name="Sign in", exact=True)).to_be_visible()
    assert "I am the cop" not in kept_in_the_browser(ada)


@pytest.mark.slow
def test_a_mods_words_outlive_a_reload_an_undone_hammer_and_the_end_of_twilight(server, visit):
    demo = server.demo()
    mod = visit(demo["mod_at_dashboard"])
    open_control(mod, "blue")
    mod.get_by_label("Your words as the mod").fill("Play nicely")
    mod.reload()
    expect(mod.get_by_label("Your words as the mod")).to_have_value("Play nicely")
    expect(mod.get_by_text("This is your draft")).to_be_visible()

    order = partial(Remote.by_link(server, demo["mod"]).order, reason="Asked")

    for seat in range(7):
        order("override", seat=seat, candidate=11)
    scene = mod.get_by_label("The death scene is due")
    rescued = mod.get_by_label("Your death scene")
    scene.fill("It was a dark night")
    order("override", seat=0)
    expect(rescued).to_have_value("It was a dark night")
    for seat in range(7):
        order("override", seat=seat, candidate=10)
    expect(scene).to_contain_text("The crowd closes in")
    expect(scene).not_to_have_value("It was a dark night")
    for seat in range(7):
        order("override", seat=seat, candidate=11)
    expect(scene).to_have_value("It was a dark night")
    expect(rescued).to_have_count(0)

    order("death-scene", text="A co-mod was quicker")
    expect(phase(mod)).to_have_text("Night 1")
    mod.reload()
    expect(rescued).to_have_value("It was a dark night")
    click(mod, "Discard")
    click(mod, "Send to the thread")
    expect(mod.get_by_label("Your words as the mod")).to_have_value("")
    assert not any(text in kept_in_the_browser(mod) for text in ("dark night", "Play nicely"))


@pytest.mark.slow
def test_a_half_written_modkill_does_not_pass_to_the_newcomer(server, visit):
    mod = new_desk(server, visit)
    follow(mod, "Dashboard")
    open_control(mod, "modkill", "Ada").get_by_label("Reason").fill("Cheating")
    open_control(mod, "replace", "Ada").get_by_label("New player's name").fill("Zed")
    click(mod, "Replace player")
    rescued = mod.get_by_label("Your reason for the modkill (Ada)")
    expect(rescued).to_have_value("Cheating")
    mod.reload()
    expect(rescued).to_have_value("Cheating")
    expect(open_control(mod, "modkill", "Zed").get_by_label("Reason")).to_have_value("")


@pytest.mark.slow
def test_unsaved_settings_come_back_in_sight_and_can_be_thrown_away(server, visit):
    ada = lobby(server, visit, 6, width=360)
    follow(ada, "Change the settings")
    open_fold(ada, "House rules")
    hammer = ada.locator("[type=checkbox][name=hammer]")
    note = ada.get_by_text("This is your draft")
    hammer.uncheck()
    expect(note).to_have_count(0)
    ada.reload()
    expect(hammer).to_be_visible()
    expect(hammer).not_to_be_checked()
    ada.get_by_role("button", name="Save the settings").scroll_into_view_if_needed()
    expect(note).to_be_in_viewport()
    click(ada, "Throw it away")
    expect(hammer).to_be_checked()
    expect(note).to_have_count(0)


@pytest.mark.slow
def test_the_create_form_keeps_its_answers_and_no_hidden_field_stops_it(server, visit):
    page = visit(f"{server.url}/new/")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("Title of the game").fill("Friday")
    open_fold(page, "Pace and deadlines")
    page.get_by_label("Custom").check()
    page.get_by_label("Day", exact=True).fill("0")
    page.get_by_label("Daily").check()
    follow(page, "Gods", exact=False)
    expect(page.get_by_role("link", name="Gods")).to_have_attribute("aria-current", "page")
    expect(page.get_by_label("Your name")).to_have_value("Ada")
    expect(page.get_by_label("Daily")).to_be_checked()
    click(page, "Create the game")
    expect(page.get_by_role("heading", name="Friday")).to_be_visible()

    page.goto(f"{server.url}/new/")
    page.get_by_label("Title of the game").fill("Saturday")
    click(page, "Create the game")
    expect(page.get_by_role("heading", name="Saturday")).to_be_visible()
    page.goto(f"{server.url}/new/")
    expect(page.get_by_label("Title of the game")).to_have_value("")


def test_toasts_stack(server, visit):
    page = visit(server.url)
    page.evaluate("""async () => {
        const { toast } = await import("/static/js/page.js");
        for (const text of ["One", "Two", "Two"]) toast(text);
    }""")
    expect(page.locator(EACH_TOAST)).to_have_text(["One", "Two"])
