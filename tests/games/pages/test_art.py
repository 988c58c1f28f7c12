"""A theme's own pictures."""

import re
from pathlib import Path

import pytest

from games.languages import in_theme
from games.pages import art, embedded
from games.templatetags.kit import icon
from tests.playing import Party


@pytest.mark.parametrize(
    ("role", "side", "path"),
    [
        ("cop", "town", "art/werewolf/roles/cop.svg"),
        ("hunter", "town", "art/roles/hunter.svg"),
        ("godfather", "mafia", "art/werewolf/roles/mafia.svg"),
    ],
)
def test_a_theme_falls_back_on_the_usual_picture(role, side, path):
    with in_theme("werewolf"):
        assert art.of_role(role, side) == path
    assert art.of_role(role, side) == path.replace("werewolf/", "")


def test_only_the_icon_of_a_kill_differs():
    usual = icon("crosshair"), icon("moon")
    with in_theme("werewolf"):
        assert icon("crosshair") != usual[0]
        assert icon("moon") == usual[1]


def test_a_game_of_werewolf_shows_no_picture_that_it_replaces(clock):
    replaced = {f"art/roles/{path.name}" for path in Path("static/art/werewolf/roles").iterdir()}
    party = Party(size=5, mafia=1, theme="werewolf").to_day()
    pages = [party["Bo"].page(page) for page in ("", "rules/")]
    party.play_to_the_end(clock)
    pages += [party["Bo"].page(page) for page in ("", "screen/", "replay/")]
    for page in pages:
        shown = set(re.findall(r"art/[\w/]+\.\w+", page))
        assert {"art/werewolf/preview.png", "art/werewolf/roles/townie.svg"} <= shown
        assert not shown & replaced
    downloaded = party["Bo"].page("replay/thread.html")
    assert not any(embedded.data_url(path) in downloaded for path in replaced)
