"""A mod's controls on a player's row and on a post."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, open_control, post
from tests.browser.remote import Remote
from tests.browser.test_run_a_whole_game import paste_names


def test_a_form_being_filled_outlives_live_updates(server, visit):
    demo = server.demo()
    ada = Remote.by_link(server, demo["players"]["Ada"])
    mod = visit(demo["mod_at_dashboard"], width=360)
    override = open_control(mod, "override", "Bruno")
    override.get_by_role("radio", name="Lena").check()
    override.get_by_label("Reason").fill("As it was")
    ada.play("post", text="Something new")
    expect(mod.get_by_text("Something new")).to_be_visible()
    expect(override.get_by_role("radio", name="Lena")).to_be_checked()
    expect(override.get_by_label("Reason")).to_have_value("As it was")
    expect(override.get_by_label("Reason")).to_be_focused()


@pytest.mark.slow
def test_a_mod_hides_a_post_at_the_table_and_shows_it_again_in_the_thread(server, visit):
    demo = server.demo()
    ada = visit(demo["players"]["Ada"])
    mod = visit(demo["mod"])
    post(ada, "Something rude")

    def moderate(words):
        found = mod.locator(".post", has_text=words)
        found.hover()
        found.get_by_role("button", name="Moderate").click()

    moderate("Something rude")
    mod.get_by_role("dialog").get_by_label("Reason").fill("Manners")
    click(mod, "Hide")
    expect(ada.get_by_text("Hidden by the mod: Manners")).to_be_visible()
    expect(ada.get_by_role("button", name="Moderate")).to_have_count(0)

    mod.goto(demo["dashboard"].replace("dashboard/", "thread/"))
    moderate("Manners")
    click(mod, "Show it again")
    expect(mod.get_by_text("Something rude")).to_be_visible()


@pytest.mark.slow
def test_a_final_act_at_the_desk_names_its_target(server, visit):
    mod = visit(f"{server.url}/new/", width=360)
    questions = []
    mod.on("dialog", lambda dialog: questions.append(dialog.message))
    paste_names(mod, "Ada, Bo, Cy, Di, Eve, Fay")
    click(mod, "Create the game")
    mod.wait_for_url("**/run/")
    desk = mod.url
    mod.goto(desk.replace("run/", "dashboard/"))
    for control, old, new in (
        ("rename", "Ada", "{name} Zed"),
        ("replace", "{name} Zed", "$& {choice}"),
    ):
        form = open_control(mod, control, old).locator("form")
        form.locator("[name=name]").fill(new)
        form.get_by_role("button").click()
        expect(mod.get_by_role("link", name=new, exact=True)).to_be_visible()
    mod.goto(desk)
    click(mod, "Review")
    click(mod, "End Night 0")
    mod.locator("[name=lynch]").first.check()
    click(mod, "End Day 1")
    assert questions[0] == "Replace {name} Zed with $& {choice}?"
    assert "The vote goes to $& {choice}." in questions[-1]
