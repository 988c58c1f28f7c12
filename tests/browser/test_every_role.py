"""A game with the cop, the doctor, the hunter and Cupid. The site's seed is fixed."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    ENDING,
    THREAD,
    answer,
    chosen,
    click,
    create_game,
    follow,
    join,
    phase,
    question,
    skip_to,
    use_board,
)

pytestmark = pytest.mark.slow  # a long game in five profiles


def tap(page, label, name):
    """Without choosing the step, which has to come by itself."""
    question(page, label).get_by_role("radio", name=re.compile(rf"^{name}\b")).click()


def lock_in(*pages):
    for page in pages:
        click(page, "Lock in")


def vote(name, *pages):
    for page in pages:
        use_board(page, name)


def open_step(replay, title):
    replay.get_by_label("Steps").get_by_role("link", name=title, exact=True).click()
    expect(replay.get_by_role("heading", name=re.compile(rf"^{title}: \d+ worlds"))).to_be_visible()


def test_a_game_with_every_role_has_a_save_and_a_shot_in_its_replay(server, visit, tmp_path):
    ada = visit(f"{server.url}/new/", width=360)
    ada.set_viewport_size({"width": 360, "height": 640})
    for role in ("Doctor", "Hunter", "Cupid"):
        ada.get_by_role("checkbox", name=role, exact=True).check()
    link = create_game(ada, "Ada", 5, day=600, night=600)
    bo, cy, dee, eli = (join(visit(link), name) for name in ("Bo", "Cy", "Dee", "Eli"))
    everyone = (ada, bo, cy, dee, eli)
    click(ada, "Start the game")
    for page in everyone:
        click(page, "Confirm")

    answer(ada, "First lover", "Ada")
    click(ada, "Lock in")
    expect(ada.get_by_text("go together").first).to_be_visible()
    answer(ada, "Second lover", "Eli")
    answer(dee, "Mark", "Ada")
    lock_in(*everyone)
    expect(phase(ada)).to_have_text("Day 1")
    vote("Nobody out", bo, cy, dee)
    skip_to(ada, "Night 1", server)

    # Four questions take four taps, with no scrolling.
    expect(ada.get_by_role("button", name="Lock in")).to_be_in_viewport(ratio=1)
    tap(ada, "Kill", "Cy")
    tap(ada, "Investigate", "Nobody")
    tap(ada, "Protect", "Cy")
    tap(ada, "Mark", "Bo")
    expect(chosen(dee, "Mark")).to_have_value("0")
    for page in (bo, dee, eli):
        answer(page, "Kill", "Cy")
        answer(page, "Protect", "Cy")
    answer(cy, "Kill", "Dee")
    lock_in(*everyone)
    expect(phase(ada)).to_have_text("Day 2")
    vote("Dee", bo, cy, eli)
    skip_to(bo, "Finished", server)
    expect(bo.locator(THREAD)).to_contain_text(re.compile(r"Dee\W+flips\s+hunter"))
    expect(bo.locator(ENDING)).to_contain_text("The town won")

    follow(bo, "See what happened", exact=False)
    open_step(bo, "Night 1")
    expect(
        bo.get_by_text(re.compile(r"Cy\W+would have died on Night 1, but was protected by")).first
    ).to_be_visible()
    open_step(bo, "Day 2")
    expect(bo.get_by_text(re.compile(r"Dee\W+the hunter, shot\W+Ada")).first).to_be_visible()
    expect(bo.get_by_text(re.compile(r"Verified: the seed and \d+ draws"))).to_be_visible()
    with bo.expect_download() as download:
        bo.get_by_role("link", name="the record (JSON)").click()
    file = tmp_path / "game.json"
    download.value.save_as(file)
    assert json.loads(file.read_text())["roles"] == ["doctor", "hunter", "cupid"]
    assert server.run("verify", file).returncode == 0
