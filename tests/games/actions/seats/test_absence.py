"""Prods, replacement and pauses, on timers and with no mod at hand."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.jobs import outages, sweeps
from tests.openings import first_day
from tests.playing import Party, refusal_of


def state(person):
    seat = person.party.game.seats.get(number=person.party.people.index(person))
    return (
        "bot" if seat.is_bot else "open" if seat.opened else "prodded" if seat.prodded else "fine"
    )


def test_silence_brings_a_prod_then_opens_the_seat_then_seats_a_bot(clock):
    party = first_day(pace="classic")
    for hours, expected in (
        (47, "fine"),
        (1, "prodded"),
        (23, "prodded"),
        (1, "open"),
        (72, "bot"),
    ):
        party["Bo"].post("Here")
        clock.wait(hours=hours)
        assert state(party["Ada"]) == expected
    party["Bo"].post("Back")
    assert state(party["Bo"]) == "fine"


def test_silence_counts_only_by_day(clock):
    party = first_day()
    clock.wait(hours=20)
    party.wagon("No lynch")
    clock.wait(hours=24 + 3)
    assert (party.phase.title, state(party["Fay"])) == ("Day 2", "fine")
    clock.wait(hours=2)
    assert (state(party["Fay"]), state(party["Ada"])) == ("prodded", "fine")


def test_at_a_live_pace_silence_is_counted_in_days_and_nights(clock):
    party = first_day(size=8, pace="live", fate_after=0)
    seen = []
    for _ in range(4):
        if party.phase.is_day:
            party.wagon("No lynch")
        clock.wait(seconds=20 if party.phase.is_day else 120)
        seen.append(state(party["Hal"]))
    assert seen == ["fine", "prodded", "prodded", "open"]


@pytest.mark.parametrize("habit", ["votes", "locks in"])
def test_someone_who_only_talks_aloud_keeps_their_seat(clock, habit):
    party = first_day(size=8, pace="live", fate_after=0)
    for _ in range(3):
        if habit == "votes":
            party["Hal"].vote("Ada")
        party.wagon("No lynch")
        clock.wait(seconds=20)
        if habit == "locks in":
            party["Hal"].choose(kill="Ada")
        clock.wait(seconds=120)
        assert state(party["Hal"]) == "fine"


def test_locking_in_lifts_a_prod_once_the_night_is_over(clock):
    party = first_day(size=8, pace="live", fate_after=0)
    for _ in range(2):
        clock.wait(seconds=0 if party.phase.is_day else 120)
        party.wagon("No lynch")
        clock.wait(seconds=20)
    party["Hal"].choose(kill="Ada")
    assert state(party["Hal"]) == "prodded"
    clock.wait(seconds=120)
    assert state(party["Hal"]) == "fine"


def test_nobody_is_prodded_while_away(clock):
    party = first_day(pace="classic", mod=True)
    today = timezone.now().date()
    dates = {"first": today, "last": today + timedelta(days=6)}
    party["Ada"].do("away", **dates)
    party["Bo"].do("away", private="", **dates)
    assert "before the first" in party["Cy"].refused.do("away", first=dates["last"], last=today)
    clock.wait(days=5)
    assert [state(person) for person in party.people[:3]] == ["fine", "fine", "open"]
    assert "Ada is away" in party["Cy"].page() and "Bo is away" not in party["Cy"].page()
    assert "privately away" in party.mod.page("dashboard/")
    days = f"from {today.day} {today:%b} to {dates['last'].day} {dates['last']:%b}."
    assert f"(V/LA) {days}" in party["Cy"].page() and f"V/LA {days}" in party["Bo"].page()
    clock.wait(days=5)
    assert state(party["Ada"]) != "fine"


def test_with_no_mod_an_open_seat_goes_to_whoever_has_waited_longest(clock):
    party = first_day()
    first = party.stranger()
    second = party.stranger()
    first.do("join", wait="", name="Yu")
    second.do("join", wait="", name="Zed")
    party["Bo"].do("replace-me")
    assert first.seat.number == 1
    assert "isn't overdue" in party.host.refused.do("host", seat=2)
    clock.wait(hours=24)
    party.host.do("host", seat=2)
    party.host.do("host", seat=3, bot="")
    assert (second.seat.number, state(party["Dee"])) == (2, "bot")


def test_only_the_host_of_a_game_without_a_mod_has_the_hosts_controls(clock):
    assert "Only the host" in Party().to_day()["Bo"].refused.do("host", pause="")
    party = Party().to_day()
    assert party.host.get("dashboard/").status_code == 404


def test_a_pause_keeps_the_time_that_was_left_and_ends_after_a_week(clock):
    party = first_day()
    deadline = party.phase.deadline
    party.host.do("host", pause="")
    assert "paused" in party["Bo"].refused.vote("Cy")
    clock.wait(days=7)
    assert party.game.paused_at is None
    assert party.phase.deadline == deadline + timedelta(days=7)
    assert state(party["Bo"]) == "fine"


def test_a_majority_ends_a_pause(clock):
    party = first_day()
    party.host.do("host", pause="")
    for person in party.people[1:5]:
        assert party.game.paused_at
        person.do("ask-to-resume")
    assert party.game.paused_at is None


@pytest.mark.slow
def test_a_classic_game_with_an_absent_mod_and_two_absent_players_reaches_its_end(clock):
    party = Party(size=8, pace="classic", mod=True).start()
    present = party.people[:6]
    for _ in range(300):
        if not party.game.in_play:
            break
        phase = party.phase
        target = party.loaded.living[0].name
        waited = timezone.now() - phase.started_at > timedelta(days=7)
        for person in (person for person in present if not person.seat.is_out):
            if not phase.is_day:
                refusal_of(person.choose)
            elif refusal_of(person.post, "Thinking") is None and waited:
                refusal_of(person.vote, target)
        clock.wait(hours=40)
    assert party.game.status == "ended"
    assert [state(person) for person in party.people[6:]] == ["bot", "bot"]
    assert not party.game.audit.exists()


@pytest.mark.parametrize("down", [timedelta(minutes=10), timedelta(days=3)])
def test_an_outage_gives_its_time_back_once(clock, settings, down):
    party = Party().start()
    settings.OUTAGE_SECONDS = 30
    deadline = party.phase.deadline
    outages.note_web_alive()
    clock.move(seconds=down.total_seconds())
    sweeps.sweep_games()
    for _ in range(2):
        outages.note_web_alive()
    sweeps.sweep_games()
    assert (party.phase.title, party.phase.deadline) == ("Night 0", deadline + down)
    assert party.topics().count("outage") == 1
