"""Past games and standings: what they count, what they keep back, and what they cost."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.groups.reads.scores import scores_in
from games.models import Game, Guess, Score
from games.models.keys import new_code, new_key
from tests.groups import Club
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")


def standings(club, reader):
    rows = club.shown_to(reader).rows
    return {row.member.name: [getattr(row.score, key) for key in Score.COUNTS] for row in rows}


def test_standings_add_up_games_wins_by_side_and_right_guesses(clock):
    club = Club(size=5).set_up()
    expected = {person.name: [0] * 5 for person in club.people}
    for _ in range(2):
        club.gather().to_day()
        for target in range(5):  # so each guesses once, and somebody is right
            Guess.objects.create(
                phase=club.phase, seat=club.game.seats.get(number=target), tenure=0, target=target
            )
        game = club.play_to_the_end(clock).game
        sides = {row["seat"]: row["side"] for row in game.ending_facts["rows"]}
        for seat in game.seats.all():
            counts = expected[seat.name]
            counts[0] += 1
            counts[1 if game.result == "town" else 2] += seat.won
            counts[4] += sides[seat.number] == "mafia"
    assert standings(club, club.host) == expected
    assert sum(counts[4] for counts in expected.values()) == 2
    page = club.newcomer("Zed").client.get(club.home).text
    assert f"{club.url}replay/" in page and page.count(">Replay<") == 2


def test_a_win_in_gods_has_no_side():
    game = Party(variant="gods", size=5).game
    seats = list(game.seats.all())
    seats[0].won = True
    score = scores_in([game], seats)[seats[0].user_id]
    assert (score.town_wins, score.mafia_wins, score.other_wins) == (0, 0, 1)


def test_an_anonymous_game_in_play_shows_no_player_and_counts_for_nothing():
    club = Club(size=6).set_up(is_anonymous="on")
    zed = club.newcomer("Zed")
    club.gather().start()
    page = zed.client.get(club.home).text
    assert not any(any(row) for row in standings(club, zed).values())
    assert not any(seat.name in page for seat in club.game.seats.all())
    assert "In play" in page


def test_a_private_game_from_before_the_group_stays_its_players(clock):
    club = Club(size=5).set_up(title="Our secret")
    club.gather()
    Game.objects.update(predates_group=True)
    zed = club.newcomer("Zed")
    assert "Our secret" not in zed.client.get(club.home).text
    club.to_day().play_to_the_end(clock)
    assert "Our secret" not in zed.client.get(club.home).text
    assert zed.get().status_code == zed.get("replay/").status_code == 404
    assert standings(club, zed)["Ada"][0] == 0
    assert standings(club, club["Bo"])["Ada"][0] == 1
    assert "Our secret" in club["Bo"].client.get(club.home).text


def test_the_page_costs_the_same_however_long_the_history(clock):
    club = Club(size=5).set_up().gather().to_day().play_to_the_end(clock)

    def add_games(count):
        for _ in range(count):
            game = club.game
            game.pk, game.code, game.invite_key = None, new_code(), new_key()
            game.save(force_insert=True)

    def cost():
        """Statements, and on SQLite the steps of its virtual machine."""
        steps = []
        if connection.vendor == "sqlite":
            connection.connection.set_progress_handler(lambda: steps.append(1), 1)
        with CaptureQueriesContext(connection) as queries:
            assert len(club.shown_to(club.host).past_games) == 10
        return len(queries), len(steps)

    add_games(12)
    cost()
    statements, steps = cost()
    add_games(100)
    later_statements, later_steps = cost()
    assert later_statements == statements
    assert later_steps <= steps * 1.05
    last = club.shown_to(club.host, page=12)
    assert (len(last.past_games), last.has_older_games) == (3, False)
