import re
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.test import Client

from games.jobs import sweeps
from games.models import Mail, User
from tests.playing import Party
from tests.servers import free_port


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def smtp(settings):
    server = Controller(Inbox(), hostname="127.0.0.1", port=free_port())
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST = server.hostname
    settings.EMAIL_PORT = server.port
    server.start()
    yield server.handler
    server.stop()


@pytest.fixture
def party(clock):
    party = Party(mod=True, title="Friday\nBcc: x@example.com")
    User.objects.filter(name="Ada").update(email="ada@example.com")
    return party.start()


def notices(person):
    return [notice["text"] for notice in person.get("catch-up", seat=0).json()["notices"]]


def test_each_kind_of_notice_reaches_the_page_and_a_real_mail_server(party, clock, smtp):
    party["Bo"].choose()
    clock.wait(hours=18)
    assert notices(party["Ada"])[-1] == "Your form for Night 0 is due soon."
    assert notices(party["Bo"])[-1] == "Night 0 has begun."
    party["Ada"].choose(investigate="Eli")
    party.finish_forms()
    party["Bo"].post("@Ada, explain. [quote]@Cy[/quote]")
    party.wagon("Ada", short=1)
    expected = [
        "Day 1 has begun.",
        "Bo mentioned you in post 3.",
        "You are one vote from going out.",
    ]
    assert notices(party["Ada"]) == expected
    assert notices(party["Cy"])[-1] == expected[0]

    while Mail.objects.exists():
        sweeps.sweep_mail()
    assert {message["Subject"].split("com: ")[1] for message in smtp} >= set(expected)
    for message in smtp:
        assert (message["To"], message["Bcc"]) == ("ada@example.com", None)
        assert party.url in message.get_content()
        assert not re.search(r"Eli|%|/go/|\btown\b", message.get_content())


def test_one_click_unsubscribes(party, smtp):
    sweeps.sweep_mail()
    assert smtp[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = smtp[0]["List-Unsubscribe"].strip(" <>")
    assert link.startswith("http://")
    assert Client().post(link[:-3] + "x/").status_code == 404
    Client(enforce_csrf_checks=True).post(link, {"List-Unsubscribe": "One-Click"})
    party.finish_forms()
    assert not Mail.objects.exists()


def test_each_notice_can_be_turned_off_in_each_place(party):
    party["Ada"].client.post(
        "/account/", {"name": "Ada", "notice": ["title:phase", "page:mention"]}
    )
    party.finish_forms()
    party["Bo"].post("@Ada")
    sent = party["Ada"].get("catch-up", seat=0).json()["notices"]
    assert [notice["channels"] for notice in sent[-2:]] == [["title"], ["page"]]


def test_mail_waits_while_the_mail_server_is_down(party, clock, smtp, settings):
    port = settings.EMAIL_PORT
    settings.EMAIL_PORT = free_port()
    sweeps.sweep_mail()
    assert (Mail.objects.count(), len(smtp)) == (2, 0)
    settings.EMAIL_PORT = port
    clock.move(minutes=1)
    sweeps.sweep_mail()
    assert (Mail.objects.count(), len(smtp)) == (0, 2)


def test_a_replaced_player_gets_one_last_mail(party):
    party.mod.order("open-seat", about="Ada")
    party.mod.order("replace", about="Ada")
    party.finish_forms()
    assert [mail.subject for mail in Mail.objects.all()] == ["Your seat has gone to a replacement."]
