"""What the commonest requests ask of the database, and that the short cuts change no answer."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from games.delivery.words import welcome_words
from games.models import Event, Game
from tests.openings import first_day
from tests.playing import Party

_NOT_WORK = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")


def statements(act, *values, **fields):
    with CaptureQueriesContext(connection) as queries:
        act(*values, **fields)
    return [query["sql"] for query in queries if not query["sql"].startswith(_NOT_WORK)]


@pytest.mark.parametrize(
    ("route", "fields", "expected"),
    [
        ("vote", {"candidate": 1}, 15),
        ("post", {"text": "These are more than four words"}, 17),
        ("preview", {"text": "These are more than four words"}, 10),
    ],
)
def test_a_request_loads_its_game_once(clock, route, fields, expected):
    party = first_day(size=8, access="invitation")
    asked = statements(party["Ada"].do, route, phase=party.phase.index, once="a", **fields)
    for table in ("game", "seat", "phase"):
        assert sum(f'FROM "games_{table}"' in sql for sql in asked) == 1
    assert len(asked) == expected


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_the_remembered_welcome_is_the_one_on_the_page(clock, variant):
    party = Party(size=9, people=1, variant=variant)
    party.host.do("add-bots")
    party.host.do("start")
    welcome = Event.objects.get(seat=party.host.seat, kind="welcome")
    options = party.game.options
    for changed in ({"realm_ghost": 0}, {}):
        Game.objects.update(options=options | (changed if variant == "gods" else {}))
        page = unescape(strip_tags(party.host.get("notebook/").content.decode()))
        assert welcome_words(party.loaded, welcome) in re.sub(r"\s+", " ", page)
