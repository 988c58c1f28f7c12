"""A bot thinks with no lock held, and acts only on a game that is as it read it."""

import pytest
from django.db import connection
from django.utils import timezone

from engine.policies import LEVELS, Policy
from games import tasks
from games.actions.play import bots
from games.actions.update import updating
from games.jobs import sweeps
from games.models import Game, Submission
from tests.playing import Party


def a_turn_to_vote(clock):
    """The turn of a bot that has claimed, as it is decided."""
    party = Party(size=6, people=2, pace="live").to_day()
    for _ in range(100):
        clock.move(seconds=(party.game.wake_at - timezone.now()).total_seconds())
        turn = bots.next_turn(party.loaded, timezone.now())
        if turn and turn.seat.posts.filter(topic="claim").exists():
            return party, turn
        take(party, turn) if turn else sweeps.sweep_games()
    raise AssertionError("no bot came to vote")


def take(party, turn):
    with updating(party.game.pk) as update:
        bots.take_turn(update, turn)


def test_each_stored_level_has_a_policy():
    assert set(Game.BotLevel.values) == set(LEVELS)


def test_no_bot_thinks_inside_a_transaction(clock, monkeypatch):
    thoughts = set()

    def watch(name):
        think = getattr(Policy, name)

        def watched(*values):
            thoughts.add((name, connection.in_atomic_block))
            return think(*values)

        monkeypatch.setattr(Policy, name, watched)

    methods = ("choose", "claim", "reasoned_vote")
    for name in methods:
        watch(name)
    Party(size=4, mafia=1, people=1, pace="live").to_day()
    clock.wait(minutes=2)
    assert thoughts == {(name, False) for name in methods}


def test_a_turn_that_two_workers_decide_is_taken_once(clock):
    party, turn = a_turn_to_vote(clock)
    take(party, turn)
    posts = party.game.last_post
    assert turn.seat.name in party.votes
    take(party, turn)
    assert party.game.last_post == posts


@pytest.mark.parametrize("change", ["vote", "pause"])
def test_a_bot_thinks_again_if_the_game_has_moved_on(clock, change):
    party, turn = a_turn_to_vote(clock)
    if change == "vote":
        party["Ada"].vote("Bo")
    else:
        party["Ada"].do("host", pause="")
    take(party, turn)
    assert turn.seat.name not in party.votes
    assert party.loaded.seats[turn.seat.number].bot_due_at == turn.seat.bot_due_at


def test_talk_does_not_starve_a_bot_and_is_not_missed(clock):
    party, turn = a_turn_to_vote(clock)
    party["Ada"].post(f"{turn.seat.name}, who did you check?")
    take(party, turn)
    assert turn.seat.name in party.votes
    clock.wait(seconds=60)
    assert turn.seat.posts.filter(data__cue="question").count() == 1


def test_a_table_of_bots_gives_up_the_worker_after_a_few_turns(clock):
    party = Party(size=24, people=1, pace="live").start()
    clock.move(seconds=party.game.night_length.total_seconds() / 2)
    locked = Submission.objects.filter(locked=True)
    sweeps.sweep_games()
    assert locked.count() == tasks.BOT_TURNS_AT_A_TIME
    sweeps.sweep_games()
    assert locked.count() == 23
