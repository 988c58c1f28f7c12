"""A mod runs a game from pasted names and pasted choices."""

import json
import re

import pytest
from playwright.sync_api import expect

import engine
from tests.browser.pages import click, follow, phase

NAMES = "Ada, Bo, Cy, Di, Eve, Fay, Gus, Hal, 2Pac, J. R., Mr. T, Zoë".split(", ")
SIGN_UPS = "[b]Players[/b]\n\n" + "\n".join(f"{n}. @{name}" for n, name in enumerate(NAMES, 1))
FIGURE = r"[<>]?([\d.]+)%"


def paste_names(page, names):
    page.get_by_label("Run it myself").check()
    page.get_by_label("Players' names").fill(names)


def test_the_page_shows_the_roster_that_it_read_and_the_mafia_follow_it(server, visit):
    page = visit(f"{server.url}/new/", width=360)
    paste_names(page, "Players:\nAda, Bo, Cy, ADA")
    expect(page.get_by_text("“ADA” is too like “Ada”")).to_be_visible()
    expect(page.get_by_text("“Players:”: a heading")).to_be_visible()
    expect(page.get_by_label("Mafia", exact=True)).to_have_value("1")
    with page.expect_navigation():
        click(page, "Create the game")
    expect(page.get_by_label("Players' names")).to_have_value("Players:\nAda, Bo, Cy, ADA")

    paste_names(page, ", ".join(NAMES[:8]))
    expect(page.get_by_label("Mafia", exact=True)).to_have_value("2")
    page.get_by_label("Mafia", exact=True).fill("1")
    paste_names(page, SIGN_UPS)
    expect(page.locator(".roster-faces li")).to_have_text(NAMES)
    expect(page.get_by_label("Mafia", exact=True)).to_have_value("1")


def play_night(page, title):
    living = [name.strip() for name in page.locator(".entries .whose").all_inner_texts()]
    asked = page.locator(".entries label.cell").evaluate_all("all => all.map(c => c.dataset.asks)")
    lines = []
    for place, name in enumerate(living):
        targets = {"Kill": living[(place + 1) % len(living)], "Investigate": living[place - 1]}
        choices = [f"{verb} {who}" for verb, who in targets.items() if f"{name}: {verb}" in asked]
        if choices:
            lines.append(f"{name}: {', '.join(choices)}")
    page.get_by_label("Paste choices").fill("\n".join(lines))
    click(page, "Fill in the grid")
    expect(page.get_by_label(asked[0])).not_to_have_value("")
    click(page, "Review")
    click(page, f"End {title}")


def play_day(page, title):
    names = page.locator(".pick:has([name=lynch]) .name").all_inner_texts()[:-1]
    count = f"{names[0]} ({len(names)}): {', '.join(names)}"
    page.get_by_label("Paste votes or a vote count").fill(count)
    click(page, "Count the votes")
    expect(page.locator("[name=lynch]").first).to_be_checked()
    click(page, f"End {title}")


def latest_messages(page):
    letters = page.locator(".outbox-step").first.locator(".letter")
    page.get_by_role("radio", name="Plain text").check()
    letters.locator("details").evaluate_all("all => all.forEach(each => { each.open = true })")
    expect(letters.locator("pre")).to_have_count(letters.count())
    names = [name.strip() for name in letters.locator("summary strong").all_text_contents()]
    return dict(zip(names, letters.locator("pre").all_text_contents(), strict=True))


def percentages(step, name):
    worlds = int(step["worlds"])
    mafia = int(step["players"][name]["mafia"])
    dead = int(step["players"][name]["dead"])
    return [100 * count / worlds for count in (worlds - mafia, mafia, dead)]


def is_rounded(shown, exact):
    """Only a certainty is shown as 0% or 100%, so a figure can be up to one point away."""
    return [float(figure) for figure in shown] == pytest.approx(exact, abs=1)


@pytest.mark.slow
def test_the_classic_game_from_pasted_names_to_a_verified_record(server, visit, tmp_path):
    page = visit(f"{server.url}/new/")
    paste_names(page, SIGN_UPS)
    click(page, "Create the game")
    page.wait_for_url("**/run/")
    outboxes = []
    while (title := phase(page).inner_text().strip()) != "Finished":
        play = play_night if title.startswith("Night") else play_day
        play(page, title)
        expect(phase(page)).not_to_have_text(title)
        page.reload()
        outboxes.append(latest_messages(page))

    follow(page, "See the replay", exact=False)
    with page.expect_download() as download:
        page.get_by_role("link", name="the record (JSON)").click()
    file = tmp_path / "game.json"
    download.value.save_as(file)
    assert server.run("verify", file).returncode == 0
    record = json.loads(file.read_text())
    start, *steps = engine.replay(record)
    assert list(start["players"]) == NAMES
    assert start["worlds"] == str(12 * 11 * 10 * 9)
    assert steps[-1]["winner"]
    assert record["events"][0]["investigations"] == {
        name: NAMES[place - 1] for place, name in enumerate(NAMES)
    }

    told = set()
    boards = 0
    for step, messages in zip(steps[:-1], outboxes[:-1], strict=True):
        for name in set(NAMES) & set(messages):
            odds = re.search(f"{FIGURE} town, {FIGURE} mafia, {FIGURE} dead", messages[name])
            if odds:
                assert is_rounded(odds.groups(), percentages(step, name))
                told.add(name)
        board = re.findall(f"(?m)^ *{FIGURE} +{FIGURE} +{FIGURE}", messages["Public post"])
        exact = [percentages(step, name) for name in NAMES]
        assert all(any(is_rounded(row, each) for each in exact) for row in board)
        boards += len(board) == len(NAMES)
    assert told == set(NAMES)
    assert boards > 0
