"""Time that the site was down is given back to each game, whatever becomes of the others."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone
from psycopg.errors import DiskFull

from games import disk
from games.actions.update import updating
from games.jobs import outages, sweeps
from games.models import Game, RoomCode, Usage
from games.paces import HOUR, LONGEST_PAUSE
from tests.openings import first_day
from tests.playing import Party

DOWN = timedelta(days=30)


@pytest.fixture(autouse=True)
def outages_are_repaid(settings, monkeypatch):
    monkeypatch.setattr(outages, "last_pulse", outages._LastPulse())
    settings.OUTAGE_SECONDS = 30
    yield
    disk.seen_full.clear()


def go_down(clock):
    outages.note_web_alive()
    clock.move(seconds=DOWN.total_seconds())


def jump(clock, by):
    """A sleep, a stop or a change of the clock, with a sweep on each side of the next pulse."""
    outages.note_web_alive()
    clock.move(seconds=by.total_seconds())
    sweeps.sweep_games()
    outages.note_web_alive()
    sweeps.sweep_games()


def time_left(party):
    """On every timer of the game."""
    loaded = party.loaded
    timers = [loaded.game.wake_at, loaded.phase.due_at, loaded.phase.remind_at]
    for seat in loaded.seats.values():
        timers += [seat.bot_due_at, seat.open_until, seat.overdue_at]
    return [timer and timer - timezone.now() for timer in timers]


def lobby_starting_in(wait):
    party = Party()
    with updating(party.game.pk) as update:
        update.game.starts_at = update.now + wait
    return party


@pytest.mark.parametrize("jumps", [[DOWN], [DOWN, -DOWN], [-DOWN, DOWN]])
def test_every_timer_keeps_the_time_that_it_had_left(clock, jumps):
    party = Party(people=4).start()
    party["Bo"].do("replace-me")
    before = time_left(party)
    for by in jumps:
        jump(clock, by)
    after = time_left(party)
    if party.game.daytime_stopped_at:  # silence isn't counted at night, so its times mean nothing
        del before[5::3], after[5::3]
    assert after == before


def test_a_day_that_began_while_the_clock_was_ahead_comes_back_with_it(clock):
    party = Party().start()
    jump(clock, DOWN)
    party.finish_forms()
    before = time_left(party)
    Game.objects.update(claimed_until=timezone.now() + sweeps.CLAIM)
    jump(clock, -DOWN)
    assert (party.phase.title, time_left(party)) == ("Day 1", before)
    assert "clock was put back by 30 days" in party["Bo"].page()
    assert not Usage.objects.filter(until__gt=timezone.now()).exists()


def test_a_fixed_hour_comes_back_with_the_clock(clock):
    party = Party(deadline_hour="20:00", time_zone="UTC").to_day()
    deadline = party.phase.deadline
    jump(clock, DOWN)
    jump(clock, -DOWN)
    assert party.phase.deadline == deadline


@pytest.mark.parametrize("jumps", [[DOWN], [DOWN, -DOWN]])
def test_a_pause_does_not_run_out_meanwhile(clock, jumps):
    party = first_day()
    before = time_left(party)
    party.host.do("host", pause="")
    for by in jumps:
        jump(clock, by)
    assert party.game.pause_ends == timezone.now() + LONGEST_PAUSE
    party.host.do("host", resume="")
    assert time_left(party) == before


def test_a_start_time_moves_only_if_it_was_missed(clock):
    missed = lobby_starting_in(HOUR)
    ahead = lobby_starting_in(2 * DOWN)
    start = timezone.now()
    jump(clock, DOWN)
    assert (missed.game.starts_at, ahead.game.starts_at) == (start + DOWN + HOUR, start + 2 * DOWN)
    assert "The site was down at the start time" in missed.host.page()
    jump(clock, -DOWN)
    assert (missed.game.starts_at, ahead.game.starts_at) == (start + HOUR, start + 2 * DOWN)


def test_nothing_expires_or_is_cleaned_up_for_want_of_a_site(clock):
    party = Party(people=1)
    party.host.do("room-code")
    lasts = RoomCode.objects.get().expires_at - timezone.now()
    jump(clock, 2 * DOWN)
    sweeps.clean_up()
    assert party.game.in_lobby
    assert RoomCode.objects.get().expires_at == timezone.now() + lasts


def test_the_shortest_stop_of_the_embedded_server_is_given_back(clock):
    party = first_day()
    before = time_left(party)
    outages.note_web_alive()
    clock.move(seconds=3)
    outages.note_web_started()
    sweeps.sweep_games()
    assert time_left(party) == before


def test_a_vote_that_beats_the_pulse_after_a_sleep_is_not_too_late(clock):
    party = first_day()
    go_down(clock)
    party["Ada"].vote("Bo")
    assert party.votes == {"Ada": "Bo"}


def test_a_game_that_cannot_be_loaded_holds_up_no_other_and_is_repaid_once_mended(clock):
    damaged = Party().start()
    sound = Party().start()
    deadline = sound.phase.deadline
    row = Game.objects.filter(pk=damaged.game.pk)
    row.update(variant_key="no such game")
    go_down(clock)
    outages.note_web_alive()
    sweeps.sweep_games()
    assert not outages.site_is_down()
    assert sound.phase.deadline == deadline + DOWN
    assert row.get().failures == 1

    row.update(variant_key=sound.game.variant_key, claimed_until=None)
    sweeps.sweep_games()
    assert (damaged.phase.title, damaged.phase.deadline) == ("Night 0", deadline + DOWN)
    assert damaged.topics().count("outage") == 1


def test_a_vote_that_beats_the_sweep_meets_the_moved_deadline(clock):
    party = first_day()
    go_down(clock)
    outages.note_web_alive()
    party["Ada"].vote("Bo")
    sweeps.sweep_games()
    assert party.loaded.count.votes == {0: 1}
    assert party.topics().count("outage") == 1


def test_a_vote_that_beats_the_pulse_after_a_full_disk_is_not_too_late(clock, settings):
    settings.OUTAGE_SECONDS = 0
    party = first_day()
    deadline = party.phase.deadline
    go_down(clock)
    disk.note_full()
    sweeps.sweep_games()
    party["Ada"].vote("Bo")
    assert (party.loaded.count.votes, party.phase.deadline) == ({0: 1}, deadline + DOWN)
    assert not disk.is_full()


def test_only_a_lack_of_room_is_called_a_full_disk():
    error = OperationalError("the rollback failed too")
    assert not disk.is_the_cause(error)
    error.__context__ = DiskFull()
    assert disk.is_the_cause(error)
