import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    AUDIT_ENTRIES,
    CARD,
    EFFECT,
    PLAYERS_WORDS,
    PREVIEW_BOLD,
    SEATS,
    SPOKEN,
    THREAD,
    TO_DO,
    TOASTS,
    VOTES,
    WAGONS,
    WRITERS,
    click,
    open_control,
    phase,
    post,
    post_numbered,
    seats,
)
from tests.browser.remote import Remote
from tests.servers import wait_until


def test_the_composer_says_what_a_post_will_do_and_fixes_it(server, visit):
    (ada,) = seats(server, visit, "Ada")
    box = ada.get_by_label("Your post")
    effect = ada.locator(EFFECT)
    box.fill("vote: bruno")
    expect(effect).to_contain_text("It isn't in bold")
    click(ada, "Vote for Bruno")
    expect(effect).to_have_text("This votes for Bruno.")
    click(ada, "Post")
    expect(ada.locator(TO_DO)).to_contain_text("Your vote: Bruno")

    box.fill("**vote: Cleo**")
    expect(effect).to_contain_text("This won't count: unvote first")
    click(ada, "Post")
    expect(effect).to_contain_text("Not sent")
    ada.reload()
    expect(box).to_have_value("**vote: Cleo**")
    click(ada, "Add the unvote")
    click(ada, "Preview")
    expect(ada.locator(PREVIEW_BOLD)).to_have_text(["unvote", "vote: Cleo"])


@pytest.mark.slow
def test_quoting_completion_an_iso_and_an_old_count(server, visit):
    ada, bruno = seats(server, visit, "Ada", "Bruno")
    post(ada, "First. **vote: Cleo**")
    post(ada, "Second. **unvote**")
    for number in (3, 4):
        click(bruno, f"Multi-quote #{number}")
        expect(post_numbered(bruno, number)).to_contain_text("Added")
    bruno.get_by_label("Your post").focus()
    bruno.keyboard.press("Control+End")
    bruno.keyboard.type("Why, @ad")
    for key in ("Tab", "Enter", "Control+Enter"):
        bruno.keyboard.press(key)
    expect(post_numbered(ada, 5).locator("blockquote")).to_have_count(2)
    expect(ada.locator(TOASTS)).to_contain_text("Bruno mentioned you")
    expect(ada.locator(SPOKEN)).to_contain_text("Why, @Ada")
    expect(ada.locator(VOTES)).to_contain_text("No votes yet")

    expect(bruno.get_by_label("Your post")).to_have_value("")
    expect(post_numbered(bruno, 5)).to_be_in_viewport()
    post_numbered(bruno, 3).get_by_role("link", name="ISO").click()
    expect(bruno.locator(WRITERS)).to_have_text(["Ada", "Ada"])
    post_numbered(bruno, 3).get_by_role("link", name="Count").click()
    expect(bruno.locator(WAGONS)).to_contain_text("Cleo (1)")


def test_a_page_catches_up_after_its_socket_is_cut(server, visit):
    demo = server.demo()
    line = {"up": True, "sockets": []}

    def relay(socket):
        if line["up"]:
            line["sockets"].append((socket, socket.connect_to_server()))
        else:
            line["sockets"].append((socket,))

    ada = Remote.by_link(server, demo["players"]["Ada"])
    bruno = visit(
        demo["players"]["Bruno"], before=lambda page: page.route_web_socket("**/socket?*", relay)
    )
    ada.play("post", text="One")
    expect(post_numbered(bruno, 3)).to_be_visible()
    line["up"] = False
    bruno.context.set_offline(True)
    for end in line["sockets"].pop():
        end.close()
    expect(bruno.get_by_text("You are offline")).to_be_visible()
    ada.play("post", text="Two **vote: Bruno**")
    ada.play("post", text="Three")
    expect(post_numbered(bruno, 4)).to_have_count(0)

    line["up"] = True
    bruno.context.set_offline(False)
    expect(bruno.locator(VOTES)).to_contain_text("Bruno (1)")
    ada.play("post", text="Four")
    expect(bruno.locator(PLAYERS_WORDS)).to_have_text(["One", "Two vote: Bruno", "Three", "Four"])
    expect(bruno.get_by_text("You are offline")).to_be_hidden()


def test_a_page_in_the_background_notifies_by_its_title_and_by_the_browser(server, visit):
    demo = server.demo()
    away = """document.hasFocus = () => false; window.shown = [];
        window.Notification = { permission: "granted" };
        ServiceWorkerRegistration.prototype.showNotification = (_, {body}) => shown.push(body);"""
    bruno = visit(demo["players"]["Bruno"], before=lambda page: page.add_init_script(away))
    Remote.by_link(server, demo["players"]["Ada"]).play("post", text="@Bruno?")
    expect(bruno).to_have_title(
        "(1) Ada mentioned you in post 3. · Superposition demo · Quantum Mafia"
    )
    wait_until(lambda: bruno.evaluate("shown"))
    assert bruno.evaluate("shown") == ["Ada mentioned you in post 3."]


@pytest.mark.slow
def test_a_mod_overrides_undoes_a_hammer_replaces_and_modkills(server, visit):
    demo = server.demo()
    ada, bruno = (visit(demo["players"][name]) for name in ("Ada", "Bruno"))
    mod = visit(demo["mod_at_dashboard"])

    def use(control, button, player, **fields):
        panel = open_control(mod, control, player)
        if "vote" in fields:
            panel.get_by_role("radio", name=fields["vote"]).check()
        panel.get_by_label("Reason").fill("As it was meant")
        entries = mod.locator(AUDIT_ENTRIES).count()
        panel.get_by_role("button", name=button).click()
        expect(mod.locator(AUDIT_ENTRIES)).to_have_count(entries + 1)

    for name in list(demo["players"])[:7]:
        use("override", "Override vote", name, vote="Lena")
    expect(phase(ada)).to_have_text("Twilight")
    expect(mod.get_by_label("The death scene is due")).to_be_visible()
    use("override", "Override vote", "Cleo", vote="Clear the vote")
    expect(phase(ada)).to_have_text("Day 1")
    expect(ada.locator(VOTES)).to_contain_text("1 more to vote out")

    expect(bruno.locator(CARD)).to_contain_text("If you are the cop")
    use("replace", "Open the seat", "Bruno")
    click(mod, "Invite by link")
    zed = visit(mod.get_by_label("Link to this seat").input_value())
    zed.get_by_label("Your name").fill("Zed")
    click(zed, "Accept")
    expect(zed.get_by_text("You have taken over this seat")).to_be_visible()
    expect(bruno.locator(CARD)).to_have_count(0)
    expect(ada.locator(THREAD)).to_contain_text("Zed replaces Bruno")

    expect(mod.locator(SEATS)).to_contain_text("Zed")
    use("modkill", "Modkill", "Keiko")
    expect(ada.locator(THREAD)).to_contain_text("Keiko is modkilled")
