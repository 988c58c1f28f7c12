"""The guide's commands work as they are printed."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.servers import Server

GUIDE = Path(__file__).parents[3] / "docs" / "api.md"


def answers_in(printed):
    while printed:
        answer, end = json.JSONDecoder().raw_decode(printed)
        yield answer
        printed = printed[end:]


@pytest.mark.slow
def test_the_opening_commands(tmp_path):
    listing, playing = re.findall(r"```sh\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[:2]
    with Server(tmp_path) as server:
        token = server.demo()["tokens"]["Ada"]
        printed = subprocess.run(
            ["bash", "-ec", (listing + playing).replace("http://localhost:8000", server.url)],
            env=os.environ | {"TOKEN": token, "no_proxy": "*"},
            capture_output=True,
            text=True,
            timeout=60,
            check=True,
        ).stdout
    games, form, sent, news = answers_in(printed)
    assert [game["title"] for game in games["items"]] == ["Superposition demo"]
    assert form["questions"] and "seat" in sent["cursors"]
    assert news["items"][0]["kind"] == "welcome"
    assert not server.errors
