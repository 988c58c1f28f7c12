"""A bridge set up as its guide says, and one of its players on the page of their seat."""

import os
import re
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser.pages import click, place, skip_to, use_board
from tests.games.api.test_guide import GUIDE, answers_in

pytestmark = pytest.mark.slow  # a journey from the account page to a vote


def run_the_guide(server, token):
    guide = GUIDE.with_name("bridges.md").read_text("utf-8")
    commands = re.findall(r"```sh\n(.*?)```", guide, re.S)[0]
    done = subprocess.run(
        ["bash", "-ec", commands.replace("http://localhost:8000", server.url)],
        env=os.environ | {"TOKEN": token, "no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    )
    return answers_in(done.stdout)


def test_a_player_from_a_chat_confirms_and_votes_by_their_link(server, visit):
    olga = visit(server.demo()["players"]["Ada"], 390)
    olga.goto(f"{server.url}/account/")
    olga.get_by_text("Make a token").click()
    olga.get_by_label("What will use it?").fill("My bridge")
    olga.get_by_label("It is for").select_option("bridge")
    click(olga, "Make the token")
    token = olga.get_by_label("Your new token").input_value()
    game, count = run_the_guide(server, token)
    assert "Ada, Bo." in count["texts"]["plain"][0]
    olga.goto(game["url"])
    expect(olga.get_by_text("runs this game's bridge")).to_be_visible()

    def send(player, route, **fields):
        headers = {"Authorization": f"Bearer {token}", "Outside-Id": player}
        url = f"{server.url}/api/v1/games/{game['code']}/{route}"
        answer = httpx.post(url, json=fields, headers=headers, trust_env=False, timeout=30)
        return answer.raise_for_status().json()

    send("1001", "settings", variant="superposition", size=7)
    for route in ("add-bots", "start", "confirm"):
        send("1001", route)
    bo = visit(send("1002", "seat-link")["url"], 390)
    click(bo, "Confirm")
    skip_to(bo, "Day 1", server)
    use_board(bo, "Ada")
    expect(bo.locator("[data-own-vote]")).to_contain_text("Ada")
    send("1001", "vote", phase=2, candidate=1)
    expect(place(bo, "Bo").locator(".pile .face")).not_to_have_count(0)
    expect(place(bo, "Bo").get_by_role("radio")).to_be_enabled()
