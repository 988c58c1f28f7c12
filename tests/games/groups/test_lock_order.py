"""The order of locks in `groups/actions/locking.py`, which keeps PostgreSQL from a deadlock."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.groups.actions.again import play_again
from tests.games.groups.test_playing_again import end, finished
from tests.groups import Club

pytestmark = pytest.mark.usefixtures("clock")


@pytest.mark.parametrize("route", ["leave", "new-link"])
def test_a_groups_key_changes_after_its_games_are_locked(route):
    club = Club(size=1)
    club.size = 5
    end(club.set_up().gather().game)
    club.gather()
    with CaptureQueriesContext(connection) as queries:
        club.ask(club.host, route)
    sent = " ".join(query["sql"] for query in queries)
    assert re.findall(r'UPDATE "games_(game|group)"', sent) == ["game", "group"]


def test_playing_again_loads_the_last_table_once():
    party = finished()
    user = party["Bo"].user
    old = party.game.pk
    with CaptureQueriesContext(connection) as queries:
        play_again(old, user)
    sent = [query["sql"] for query in queries]
    made = next(n for n, sql in enumerate(sent) if sql.startswith('INSERT INTO "games_group"'))
    loads = [n for n, sql in enumerate(sent) if re.search(rf'seat"? WHERE game_id = {old} ', sql)]
    assert sum(n < made for n in loads) == 1
    assert len(loads) == 2  # the other is to tell its people of the lobby
