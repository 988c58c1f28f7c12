"""A move is worked out with no lock held, so anything may happen meanwhile."""

from contextlib import contextmanager
from threading import Event

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.test.utils import CaptureQueriesContext

from engine.superposition.variant import Superposition
from games import queue, tasks
from games.actions.play.prepared_moves import PreparedMoves
from games.jobs import sweeps
from games.jobs.timer_threads import timer_threads
from games.models import Move
from tests.playing import Party


@pytest.fixture
def party(clock):
    """At Night 0's deadline, with one choice saved."""
    party = Party(mod=True).start()
    party["Ada"].choose(lock=False, investigate="Bo")
    clock.move(seconds=party.game.night_length.total_seconds())
    return party


@pytest.fixture
def meanwhile(monkeypatch):
    """Do something after the first move has been worked out, and before it is stored."""

    def arrange(interruption):
        play = PreparedMoves._play

        def interrupted(*arguments):
            monkeypatch.setattr(PreparedMoves, "_play", play)
            play(*arguments)
            assert not connection.in_atomic_block
            interruption()

        monkeypatch.setattr(PreparedMoves, "_play", interrupted)

    return arrange


def moves(party):
    return [move.event for move in Move.objects.filter(game=party.game).order_by("number")]


def test_a_pause_holds_the_night_and_a_later_choice_counts(party, meanwhile):
    def change_of_mind():
        party.mod.order("pause")
        party["Ada"].choose(lock=False, investigate="Cy")
        party.mod.order("resume")

    meanwhile(change_of_mind)
    tasks.run_timers(party.game.pk)
    assert [move["investigations"] for move in moves(party)] == [{"0": "2"}]


def test_a_night_is_not_stored_in_a_pause(party, meanwhile):
    meanwhile(lambda: party.mod.order("pause"))
    tasks.run_timers(party.game.pk)
    assert (party.phase.title, moves(party)) == ("Night 0", [])


def test_a_modkill_ordered_meanwhile_comes_first(party, meanwhile, monkeypatch):
    monkeypatch.setattr(queue, "send", lambda *_: True)
    meanwhile(lambda: party.mod.order("modkill", "Bo", reason="Outside talk"))
    tasks.run_timers(party.game.pk)
    modkill, night = moves(party)
    assert (modkill["type"], night["investigations"]) == ("modkill", {})


def test_of_two_workers_only_one_stores_the_night(party, meanwhile):
    meanwhile(lambda: tasks.run_timers(party.game.pk))
    tasks.run_timers(party.game.pk)
    assert (party.phase.title, len(moves(party))) == ("Day 1", 1)


def test_a_seat_given_up_meanwhile_stays_open_and_its_choice_counts(party, meanwhile):
    meanwhile(lambda: party["Ada"].do("replace-me"))
    tasks.run_timers(party.game.pk)
    assert party.loaded.seats[0].opened
    assert [move["investigations"] for move in moves(party)] == [{"0": "1"}]


def test_after_a_modkill_in_the_welcome_a_task_opens_the_night(clock, monkeypatch):
    party = Party(mod=True)
    party.mod.do("start")
    party.mod.order("modkill", "Bo", reason="Outside talk")
    monkeypatch.setattr(queue, "send", lambda *_: True)
    for person in party.living:
        person.do("confirm")
    assert party.phase.is_welcome
    tasks.run_timers(party.game.pk)
    assert party.phase.title == "Night 0"


def test_on_the_embedded_server_other_games_and_pages_go_on(party, clock, meanwhile, monkeypatch):
    other = Party().start()
    clock.move(seconds=other.game.night_length.total_seconds())
    stuck, let_go, other_is_done = Event(), Event(), Event()
    other_id = other.game.pk
    run_due_timers = tasks._run_due_timers

    def after_the_timers(game_id):
        is_done = run_due_timers(game_id)
        if game_id == other_id:
            other_is_done.set()
        return is_done

    def a_long_night():
        stuck.set()
        assert let_go.wait(60)

    def scenario():
        try:
            queue.send("run_timers", party.game.pk)
            assert stuck.wait(60)
            sweeps.sweep_games()
            assert other_is_done.wait(60)
            other["Ada"].post("Good morning")
            assert "Night 0" in party["Ada"].page()
            assert (party.phase.title, other.phase.title) == ("Night 0", "Day 1")
        finally:
            let_go.set()

    async def serve():
        async with timer_threads():
            await sync_to_async(scenario)()

    monkeypatch.setattr(tasks, "_run_due_timers", after_the_timers)
    meanwhile(a_long_night)
    async_to_sync(serve)()
    assert party.phase.title == "Day 1"


@contextmanager
def the_cohorts_out_of_reach():
    with pytest.MonkeyPatch.context() as patch:
        for name in ("load", "apply"):
            patch.setattr(Superposition, name, lambda *_: pytest.fail("in a request"))
        yield


def test_no_request_loads_the_cohorts_or_plays_a_move(clock, monkeypatch):
    def look_around():
        with CaptureQueriesContext(connection) as queries:
            for page in ("", "notebook/", "thread/"):
                party["Ada"].page(page)
            party.mod.page("dashboard/")
        assert not [query for query in queries if '"games_secret"."state"' in query["sql"]]

    monkeypatch.setattr(queue, "send", lambda *_: True)
    with the_cohorts_out_of_reach():
        party = Party(mod=True, doctor="on", hunter="on").start()
        look_around()
        party.finish_forms()
        look_around()

    tasks.run_timers(party.game.pk)
    assert party.phase.title == "Day 1"
    with the_cohorts_out_of_reach():
        party.mod.order("modkill", "Bo", reason="Outside talk")
        look_around()
