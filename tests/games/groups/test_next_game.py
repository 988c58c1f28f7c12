"""The next game's time, its reminder, its calendar file, and the lobby's settings."""

from datetime import UTC, datetime, timedelta

import pytest
from django.core import mail
from django.utils import timezone
from icalendar import Calendar

from games.groups.jobs import sweep_reminders
from games.jobs import sweeps
from games.models import Notice, Pulse, User, Webhook
from tests.groups import Club
from tests.playing import Refused
from tests.pushes import Browser
from tests.services import Answer, https_service


@pytest.fixture
def club(clock):
    club = Club()
    User.objects.filter(name="Bo").update(email="bo@example.com")
    return club


def reminded():
    sweep_reminders()
    return sorted(Notice.objects.filter(topic="reminder").values_list("user__name", flat=True))


def mailed():
    sweeps.sweep_mail()
    return [message.subject for message in mail.outbox]


def event_of(club):
    (event,) = Calendar.from_ical(club.host.client.get(club.home + "next-game.ics").content).events
    return event


def test_a_time_is_read_in_its_zone_and_told_in_it(club, clock):
    day = (timezone.now() + timedelta(days=3)).date()
    club.ask(club.host, "time/", time=f"{day}T20:00", time_zone="Asia/Tokyo")
    assert club.group.next_game_at == datetime(day.year, day.month, day.day, 11, tzinfo=UTC)
    told = f"The next game is on {day:%A} {day.day} {day:%B} at 20:00 (Asia/Tokyo)."
    assert told in club["Cy"].client.get("/notices/").text
    assert mailed() == [f"Thursdays: {told} Say whether you are coming."]
    assert club.home in mail.outbox[0].body


@pytest.mark.parametrize(("days", "why"), [(-1, "already passed"), (400, "a year away")])
def test_a_time_that_cannot_be_meant_is_refused(club, days, why):
    with pytest.raises(Refused, match=why):
        club.plan(days=days)


def test_a_reminder_comes_once_to_all_who_have_not_said_no(club, clock, settings):
    club.plan(hours=5)
    club.answer(club["Cy"], "no")
    with https_service() as service:
        settings.PUSH_HOSTS = [service.host]
        phone = Browser(service, "phone")
        phone.subscribe(club["Bo"])
        clock.move(hours=3, minutes=58)
        assert reminded() == []
        clock.move(minutes=2)
        assert reminded() == reminded() == sorted({*(p.name for p in club.people)} - {"Cy"})
        clock.move(seconds=5)
        sweeps.sweep_pushes()
    (push,) = phone.shown
    assert (push["title"], push["path"]) == ("Thursdays", club.home)
    assert push["text"].startswith("A reminder")
    assert sum("A reminder" in subject for subject in mailed()) == 1


def test_a_new_time_withdraws_what_was_said_of_the_old(club, clock):
    first = club.plan(hours=2)
    club.answer(club["Bo"], "yes")
    club.plan(hours=2)
    assert [member.name for member in club.shown_to(club.host).answers["yes"]] == ["Bo"]
    clock.move(hours=1)
    assert reminded()
    club.plan(hours=24)
    assert reminded() == []
    assert club.shown_to(club.host).answers["yes"] == []
    (subject,) = mailed()
    assert "has moved" in subject
    with pytest.raises(Refused, match="time has changed"):
        club.answer(club["Cy"], "yes", seen=first)
    clock.move(hours=23)
    assert len(reminded()) == 4


def test_a_game_that_is_called_off_has_no_reminder(club, clock):
    club.plan(hours=2)
    club.ask(club.host, "call-off")
    clock.move(hours=1)
    assert reminded() == []
    (subject,) = mailed()
    assert subject.endswith("is off.")
    assert club.host.client.get(club.home + "next-game.ics").status_code == 404


@pytest.mark.parametrize(("held_for", "expected"), [(30, 4), (90, 0)])
def test_a_held_site_reminds_when_it_goes_live_unless_it_is_too_late(
    club, clock, held_for, expected
):
    club.plan(hours=2)
    hold = Pulse.objects.create(part=Pulse.HELD, seen_at=timezone.now())
    clock.move(minutes=60 + held_for)
    assert reminded() == mailed() == []
    hold.delete()
    assert len(reminded()) == expected
    assert bool(mailed()) == bool(expected)


def test_a_time_stands_until_its_game_starts(club, clock):
    when = club.plan(hours=2)
    clock.move(hours=2, minutes=10)
    club.set_up().gather()
    assert club.shown_to(club.host).time == when
    club.start()
    assert club.shown_to(club.host).time is None


def test_a_calendar_keeps_text_as_text_and_follows_a_move(club, clock):
    name = 'Thu; "we", é\r\nEND:VEVENT ' + "長" * 30
    club.ask(club.host, "describe", group_name=name)
    when = club.plan(days=1)
    first = event_of(club)
    assert (first["summary"], first.start) == (f"Quantum Mafia: {' '.join(name.split())}", when)
    assert club.group.invite_key not in first.to_ical().decode()
    club.plan(days=2)
    assert (event_of(club)["uid"], event_of(club)["sequence"]) == (first["uid"], 1)
    clock.move(days=3)
    club.plan(days=6)
    assert event_of(club)["uid"] != first["uid"]


def test_a_lobby_has_the_usual_settings_and_bad_ones_are_refused(club):
    for bad, why in (({"mafia": 3}, "mafia"), ({"accounts_only": "on"}, "guests")):
        with pytest.raises(Refused, match=why):
            club.set_up(**bad)
    club.set_up(size=7, post_cap=20, pace="classic", starts_at="2001-01-01T00:00").gather()
    game = club.game
    assert (game.size, game.post_cap, game.pace, game.starts_at) == (7, 20, "classic", None)
    assert club.host.client.get(club.home + "settings/").context["form"].initial["post_cap"] == 20


def test_each_game_gets_the_webhook_which_is_never_shown(club, settings):
    with https_service() as service:
        settings.DISCORD_HOSTS = [service.host]
        club.ask(club.host, "webhook", address=service.address("/api/webhooks/1/s3cret"))
        for path in (club.home, club.home + "manage/", "/account/export"):
            assert "s3cret" not in club.host.client.get(path).text
        club.set_up().gather()
        sweeps.sweep_webhooks()
        assert len(service.received) == 1
        club.ask(club.host, "remove-webhook")
        assert not Webhook.objects.exists()

        club.ask(club.host, "webhook", address=service.address("/api/webhooks/2/s3cret"))
        service.answers.append(Answer(404))
        sweeps.sweep_webhooks()
    assert (club.group.webhook_address, Webhook.objects.count()) == ("", 0)
