"""What the list of games says of each."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.callers import Caller
from tests.playing import Party


def listed(party):
    with CaptureQueriesContext(connection) as queries:
        items = Caller(party).get("/games").json()["items"]
    return {item["code"]: item for item in items}, len(queries)


def test_games_have_dates_and_winners_only_at_the_end_in_the_same_few_queries(clock):
    party = Party(size=5, mafia=1).start()
    party.game.seats.update(won=True)  # even if the rules knew early
    games, queries = listed(party)
    game = games[party.code]
    assert game["created_at"]
    assert (game["ended_at"], game["result"], game["winners"]) == (None, None, [])

    party.game.seats.update(won=None)
    party.play_to_the_end(clock)
    for _ in range(3):
        Party(size=5, people=1, mafia=1)
    games, queries_for_four = listed(party)
    game = games[party.code]
    assert game["ended_at"] and game["result"] == party.game.result
    assert game["winners"] == [seat.name for seat in party.game.seats.filter(won=True)]
    assert (len(games), queries_for_four) == (4, queries)
