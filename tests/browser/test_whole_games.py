import json
import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from engine import verify
from tests.browser.pages import (
    ARENA_ARROWS,
    ARENA_ENDING,
    ENDING,
    ENDING_ROWS,
    GRID_ROWS,
    LEADER,
    NOTICE,
    PHASE,
    RECOUNT,
    SHEET_LINES,
    THREAD,
    TO_DO,
    answer,
    chosen,
    click,
    create_game,
    follow,
    join,
    let_time_pass,
    open_pane,
    phase,
    play_a_whole_game,
    play_to_the_end,
    skip_to,
    start,
)


@pytest.mark.slow
def test_twelve_players_from_the_lobby_to_a_win_and_a_verified_record(server, visit, tmp_path):
    ada, bo, _ = play_a_whole_game(visit, server.url, 12, server.skip)
    expect(bo.locator(ENDING_ROWS)).to_have_count(12)
    open_pane(bo, "Table")
    click(bo, "Play again")
    expect(phase(bo)).to_have_text("Lobby")
    expect(ada.locator(NOTICE, has_text="The next game's lobby is open")).to_be_visible()

    follow(ada, "See what happened", exact=False)
    ada.get_by_label("Steps").get_by_role("link", name="Day 1", exact=True).click()
    expect(ada.get_by_text("was voted out on Day").first).to_be_visible()
    expect(ada.get_by_text(re.compile(r"Verified: the seed and \d+ draws"))).to_be_visible()
    with ada.expect_download() as download:
        ada.get_by_role("link", name="the record (JSON)").click()
    file = tmp_path / "game.json"
    download.value.save_as(file)
    assert server.run("verify", file).returncode == 0

    record = json.loads(file.read_text())
    night = record["events"][0]
    night["results"]["Ada"] = "town" if night["results"]["Ada"] == "mafia" else "mafia"
    file.write_text(json.dumps(record | {"events": [night]}))
    tampered = server.run("verify", file)
    assert tampered.returncode == 1
    assert 'event 1 (Night 0): the result of "Ada"' in tampered.stderr


@pytest.mark.slow
def test_eight_gods_from_appointing_to_the_recount(server, visit):
    ada = visit(f"{server.url}/new/?variant=gods", width=360, has_touch=True)
    bo = join(visit(create_game(ada, "Ada", 8)), "Bo")
    screen = visit(ada.get_by_label("Link to this game").input_value())
    screen.goto(screen.url + "screen/")
    start(ada, bo)
    answer(ada, "Medic", "Bo")
    answer(ada, "Your Cal", "Bo")
    for page in (ada, bo):
        click(page, "Fill the rest at random")
        expect(chosen(page, "Priest")).not_to_have_value("")
        click(page, "Lock in")
    expect(bo.locator(THREAD)).to_contain_text("Ada honours Bo")
    expect(ada.locator(SHEET_LINES, has_text="medic")).to_contain_text("Bo")
    let_time_pass(ada, screen.locator(ARENA_ARROWS).count, server.skip)  # to the first pointing

    play_to_the_end(ada, bo, skip=server.skip)
    expect(ada.locator(RECOUNT).first).to_contain_text("Day 1.")
    expect(ada.locator(GRID_ROWS)).to_have_count(8)
    expect(screen.locator(ARENA_ENDING)).to_contain_text("won")


def test_a_practice_game_from_one_click_to_a_verified_record(server, visit):
    page = visit(server.url, width=360)
    click(page, "Play a practice game")
    expect(phase(page)).to_have_text("Night 0")
    click(page, "Lock in")
    skip_to(page, "Day 1", server)
    for part in (PHASE, TO_DO, LEADER):
        expect(page.locator(part)).to_be_in_viewport()

    play_to_the_end(page, skip=server.skip)
    expect(page.locator(ENDING)).to_contain_text("won")
    expect(page.locator(ENDING)).to_contain_text("The turning point", timeout=30_000)
    assert verify(page.request.get(urljoin(page.url, "replay/record.json")).json()) is None
