"""Typing as people do in Japanese and Chinese."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import LOBBY_CHAT, click, join, lobby, seats

pytestmark = pytest.mark.slow


def compose(page, text):
    """As an input method does, before Enter settles the text."""
    session = page.context.new_cdp_session(page)
    at = len(text)
    session.send(
        "Input.imeSetComposition", {"text": text, "selectionStart": at, "selectionEnd": at}
    )
    return session


def press_enter_while_composing(session, modifiers=0):
    key = {"key": "Enter", "windowsVirtualKeyCode": 229, "modifiers": modifiers}
    session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown"} | key)


def test_enter_sends_no_line_that_is_being_composed(server, visit):
    ada = lobby(server, visit, 5)
    sakura = join(visit(ada.url), "サクラ")

    line = ada.get_by_label("Say something")
    line.focus()
    session = compose(ada, "こんにち")
    press_enter_while_composing(session)
    session.send("Input.insertText", {"text": "こんにちは"})
    line.press("Enter")
    expect(line).to_have_value("")
    expect(sakura.locator(LOBBY_CHAT)).to_contain_text("こんにちは")
    assert sakura.locator(LOBBY_CHAT).inner_text().count("こんにち") == 1


def test_a_name_is_completed_from_what_is_being_composed(server, visit):
    (ada,) = seats(server, visit, "Ada")
    box = ada.get_by_label("Your post")
    box.fill("ねえ＠")
    press_enter_while_composing(compose(ada, "ｂｒú"), modifiers=2)  # with Ctrl
    click(ada, "@Bruno")
    expect(box).to_have_value("ねえ@Bruno ")
    expect(ada.locator("#posts")).not_to_contain_text("ねえ")

    fold = "async (names) => names.map((await import('/static/js/words.js')).folded)"
    assert len(set(ada.evaluate(fold, ["サクラ", "さくら", "ｻｸﾗ"]))) == 1
