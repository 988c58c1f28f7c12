import re
from itertools import pairwise

import pytest
from django.test import Client

from engine.contract import Outcome
from engine.records import play_through
from games.jobs import sweeps
from games.models import Event, Game
from games.reads.loaded import LoadedGame
from games.reads.records import export_record
from tests.newcomers import days_of, play_practice
from tests.playing import SCRIPTED, Party


class Newcomer:
    def __init__(self, variant="superposition"):
        self.client = Client()
        self.url = self.client.post("/practice", {"variant": variant}).url
        self.game = Game.objects.latest("pk")

    @property
    def phase(self):
        return self.game.phases.last()

    @property
    def coach(self):
        page = self.client.get(self.url).content.decode()
        words = re.search(r'<aside class="coach".*?</aside>', page, re.DOTALL)[0]
        return " ".join(re.sub(r"<[^>]*>", "", words).split())

    def do(self, action, **fields):
        fields["phase"] = self.phase.index
        assert self.client.post(self.url + action, fields, headers=SCRIPTED).status_code == 200

    def a_bot(self):
        return self.game.seats.filter(is_bot=True).first().number


@pytest.mark.parametrize(
    ("variant", "title"), [("superposition", "Night 0"), ("gods", "Appointing")]
)
def test_the_clock_waits_for_a_newcomer_who_is_told_who_they_are(clock, variant, title):
    newcomer = Newcomer(variant)
    assert "You are Visitor" in newcomer.coach
    clock.wait(hours=5)
    assert newcomer.phase.title == title
    newcomer.do("choose", fill="on")
    made = newcomer.phase.submissions.get(seat__is_bot=False).choices
    newcomer.do("choose", lock="", **{f"choice-{key}": seat for key, seat in made.items()})
    clock.wait(hours=5)
    assert newcomer.phase.title == "Day 1"
    assert newcomer.phase.clock_waits
    newcomer.do("vote", candidate=newcomer.a_bot())
    assert not newcomer.game.phases.get(kind="day", number=1).clock_waits
    clock.wait(minutes=2)
    assert newcomer.phase.title != "Day 1"


def test_a_forgotten_game_sleeps_and_is_cleaned_up(clock):
    Newcomer()
    clock.wait(days=8)
    assert Game.objects.get().wake_at is None
    sweeps.clean_up()
    assert not Game.objects.exists()


def test_the_coach_speaks_of_no_result_to_one_who_investigated_nobody(clock):
    newcomer = Newcomer()
    newcomer.do("choose", lock="")
    clock.wait(minutes=1)
    assert "You chose nobody, so you removed no worlds." in newcomer.coach
    assert "result" not in newcomer.coach


def test_the_first_morning_counts_the_worlds_that_a_result_removed(clock):
    newcomer = Newcomer()
    newcomer.do("choose", lock="", **{"choice-investigate": newcomer.a_bot()})
    clock.wait(minutes=1)
    result = Event.objects.get(seat__is_bot=False, kind="result").data["result"]
    # They are the cop in 20 worlds, and the target is mafia in 8 of those.
    removed = {"town": 8, "mafia": 12}[result]
    assert f"Your result removed {removed} of 120 worlds." in newcomer.coach


def test_a_real_game_never_counts_the_worlds_for_a_player(clock):
    party = Party(size=6, mafia=2, people=1, pace="live").start().finish_forms()
    clock.wait(minutes=1)
    assert party.phase.title == "Day 1"
    assert not Event.objects.filter(kind="worlds_removed").exists()


@pytest.mark.parametrize("active", [False, True])
@pytest.mark.parametrize("number", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_days_end_in_a_lynch_until_the_last_two_draw_lots(clock, seed, number, active):
    seed(number)
    game = play_practice(clock, active)
    days = days_of(game)
    assert set(days[:-1]) <= {"lynch"}
    assert days[-1] == ("lynch" if game.phases.filter(kind="day").last().has_vote else "lot")
    first_lynch = game.phases.get(kind="day", number=1).chosen
    assert game.seats.get(number=first_lynch).is_bot


def test_every_world_that_a_night_removes_is_credited_to_one_seat(clock):
    game = play_practice(clock, active=True)
    trail = list(play_through(export_record(LoadedGame(game))))
    nights = 0
    for (before, _), (after, move) in pairwise(trail):
        if before.is_night and not move.flips:
            outcome = Outcome(after, move)
            told = [game.variant.practice_news(before, outcome, s) for s in before.worlds.living]
            gone = before.worlds.table.worlds - after.worlds.table.worlds
            assert sum(news.data["own"] for news in told) == gone
            nights += 1
    assert nights >= 2


def test_a_practice_game_of_gods_ends(clock):
    assert play_practice(clock, active=True, variant="gods").ending["winners"]
