"""A restored site can be tried, but plays nothing and sends nothing until it is made live."""

from datetime import timedelta

import pytest
from django.core import mail
from django.utils import timezone

from games.jobs import outages, sweeps
from games.models import Pulse, User
from tests.openings import first_day
from tests.playing import Party
from tests.pushes import Browser
from tests.services import https_service

HELD_FOR = timedelta(days=3)


@pytest.fixture(autouse=True)
def _forget_the_last_pulse(monkeypatch):
    monkeypatch.setattr(outages, "last_pulse", outages._LastPulse())


def hold(clock):
    for part in (Pulse.WEB, Pulse.HELD, Pulse.RESTORED):
        outages.note_alive(part, timezone.now())
    clock.move(seconds=HELD_FOR.total_seconds())
    outages.note_web_started()


def sweep():
    for each in (sweeps.sweep_games, sweeps.sweep_mail, sweeps.sweep_pushes, sweeps.sweep_webhooks):
        each()


def test_no_time_is_lost_whatever_is_tried_meanwhile(clock):
    party = first_day()
    deadline = party.phase.deadline
    hold(clock)
    sweep()
    party["Ada"].vote("Bo")
    party.host.do("host", pause="")
    party.host.do("host", resume="")
    assert "This copy of the site is held" in party["Bo"].page()
    assert party.phase.deadline == deadline

    outages.end_the_hold()
    sweep()
    assert (party.phase.title, party.phase.deadline) == ("Day 1", deadline + HELD_FOR)
    assert party.topics().count("outage") == 1
    assert "This copy of the site is held" not in party["Bo"].page()


def test_nothing_goes_out_until_the_site_is_live(clock, settings):
    hold(clock)
    with https_service() as service:
        settings.PUSH_HOSTS = [service.host]
        settings.DISCORD_HOSTS = [service.host]
        party = Party()
        User.objects.filter(name="Bo").update(email="bo@example.com")
        phone = Browser(service, "phone")
        phone.subscribe(party["Bo"])
        party.host.do("webhook", address=service.address("/api/webhooks/1/token"))
        party.start()
        clock.move(seconds=10)
        sweep()
        assert (service.received, mail.outbox) == ([], [])

        outages.end_the_hold()
        sweep()
        assert {sent.path.split("/")[1] for sent in service.received} == {"api", "push"}
        assert mail.outbox


def test_a_page_from_before_a_restore_or_from_a_hold_is_loaded_again(clock):
    ada = first_day()["Ada"]

    def stamp():
        return ada.get().wsgi_request.META["site_stamp"]

    for change in (lambda: hold(clock), outages.end_the_hold):
        old = stamp()
        assert "panels" in ada.get("catch-up", site_stamp=old).json()
        change()
        assert ada.get("catch-up", site_stamp=old).json() == {"reload": True}


def test_a_page_that_is_ahead_of_its_game_is_loaded_again(clock):
    party = first_day()
    ahead = party.game.last_event + 1
    assert party["Ada"].get("catch-up", everyone=ahead).json() == {"reload": True}
