"""The example bot, as its own process, against a real server whose clock is put forward."""

import json
import os
import subprocess
import sys

import httpx
import pytest

from tests.browser.shared_site import Site
from tests.relay import LOST, faulty_relay
from tests.servers import ROOT, wait_until

pytestmark = pytest.mark.slow

NEW_PLAYERS = """
from games.accounts.tokens import issue_token
from games.models import User
for name in ("Robin", "Sam"):
    print(issue_token(User.objects.create(username=name, name=name), "A bot", "play"))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        made = running.run("shell", "--verbosity", "0", "--command", NEW_PLAYERS, check=True)
        running.token, running.hosts_token = made.stdout.split()
        yield running
    assert running.errors == []


@pytest.fixture
def api(site):
    headers = {"Authorization": f"Bearer {site.token}"}
    with httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, trust_env=False) as client:
        yield client


@pytest.fixture
def start_bot(site):
    started = []

    def start(*arguments, token=site.token, url=site.url):
        # Isolated, with no installed package in reach: it must run wherever it is copied.
        command = [sys.executable, "-I", "-S", ROOT / "examples/bot.py", "--site", url]
        bot = subprocess.Popen(
            [*command, "--every", "0.1", *arguments],
            env=os.environ | {"QUANTUM_MAFIA_TOKEN": token, "no_proxy": "*"},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        started.append(bot)
        return bot

    yield start
    for bot in started:
        bot.kill()
        bot.communicate()


def code_of(bot):
    line = bot.stdout.readline()
    assert line.startswith("Playing at "), bot.stderr.read()
    return line.split("/")[-2]


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_it_wins_or_loses_a_whole_game_against_the_built_in_bots(site, api, start_bot, variant):
    bot = start_bot("--variant", variant)
    code = code_of(bot)

    def has_finished():
        site.skip(seconds=4)
        return bot.poll() is not None

    wait_until(has_finished, 180)
    assert bot.returncode == 0, bot.stderr.read()
    game = api.get(f"/games/{code}").json()
    assert (game["variant"], game["status"]) == (variant, "ended")
    me = game["seats"].pop(game["you"]["seat"])
    assert bot.stdout.read() == ("Won.\n" if me["won"] else "Lost.\n")
    assert not me["is_bot"] and all(seat["is_bot"] for seat in game["seats"])
    posts = api.get(f"/games/{code}/posts", params={"seat": me["number"]}).json()["items"]
    assert any(post["vote"] for post in posts)
    record = json.dumps(api.get(f"/games/{code}/record").json())
    assert site.run("verify", "-", input=record).returncode == 0


def test_it_joins_a_lobby_and_confirms_and_chooses(site, start_bot):
    host = {"Authorization": f"Bearer {site.hosts_token}"}
    with httpx.Client(base_url=f"{site.url}/api/v1", headers=host, trust_env=False) as api:
        code = api.post("/games", json={"size": 6, "is_public": True}).json()["code"]
        assert code_of(start_bot("--game", code)) == code
        for step in ("add-bots", "start", "confirm"):
            api.post(f"/games/{code}/{step}").raise_for_status()

        def only_the_host_is_awaited():
            site.skip(seconds=1)
            game = api.get(f"/games/{code}").json()
            return game["you"]["form"] and game["progress"]["done"] == 5

        wait_until(only_the_host_is_awaited)


def test_it_plays_on_after_a_limit_a_proxys_error_and_a_lost_answer(site, api, start_bot):
    limit = httpx.Response(429, headers={"Retry-After": "1"}, json={"problem": "Slow down."})
    proxys_error = httpx.Response(502, html="<h1>Bad Gateway</h1>")
    with faulty_relay(site.url, "/form", limit, proxys_error, LOST) as url:
        bot = start_bot(url=url)
        game = f"/games/{code_of(bot)}"
        me = api.get(game).json()["you"]["seat"]

        def has_voted():
            assert bot.poll() is None, bot.stderr.read()
            site.skip(seconds=1)
            posts = api.get(f"{game}/posts", params={"seat": me}).json()["items"]
            return any(post["vote"] for post in posts)

        wait_until(has_voted, 90)
        bot.kill()
    assert bot.stderr.read().splitlines()[:3] == [
        "Slow down.",
        "HTTP Error 502: Bad Gateway",
        "No answer: Remote end closed connection without response",
    ]


def test_it_says_what_is_wrong_with_its_token(start_bot):
    bot = start_bot(token="qm_revoked")
    (line,) = bot.communicate(timeout=30)[1].splitlines()
    assert bot.returncode == 1 and line.startswith("Send a working token")
