"""An address gets nothing but its link until that is followed."""

import re

import pytest
from django.core import mail
from django.test import Client

from games.jobs import sweeps
from games.models import Mail, User
from tests.games.accounts.test_accounts import sign_up
from tests.games.accounts.test_signing_in import text
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")
ADA = "ada@example.com"
NO_SERVER = "django.core.mail.backends.dummy.EmailBackend"


def delivered():
    sweeps.sweep_mail()
    sent = list(mail.outbox)
    mail.outbox.clear()
    return sent


def link(to=ADA):
    (sent,) = delivered()
    assert sent.to == [to]
    return re.search(r"/confirm-email/\S+", sent.body)[0]


def gets_a_reset(address=ADA):
    Client().post("/forgot/", {"email": address})
    return any("/reset/" in sent.body for sent in delivered())


def change(client, address):
    return client.post("/account/", {"name": "Ada", "email": address}, follow=True)


@pytest.fixture
def ada(clock):
    client = Client()
    sign_up(client, "ada", ADA)
    return client


def test_notices_wait_for_the_confirmation():
    party = Party()
    sign_up(party["Ada"].client, "ada", ADA)
    path = link()
    party.start()
    assert delivered() == []
    Client().post(path)
    party.finish_forms()
    assert {sent.to[0] for sent in delivered()} == {ADA}


def test_a_scanner_that_opens_the_link_confirms_nothing(ada):
    path = link()
    assert Client().head(path).status_code == 200
    assert ">Confirm</button>" in text(Client().get(path))
    assert Client(enforce_csrf_checks=True).post(path).status_code == 403
    assert not gets_a_reset()
    assert "Send a new link" in text(ada.get("/account/"))


def test_a_link_can_be_used_again_and_signs_nobody_in(ada, clock):
    path = link()
    phone = Client()
    assert "is confirmed" in text(phone.post(path))
    clock.move(days=9)
    assert "is confirmed" in text(phone.post(path))
    assert phone.get("/account/").status_code == 302
    assert "Send a new link" not in text(ada.get("/account/"))
    assert gets_a_reset()


def test_an_expired_link_leads_to_a_new_one(ada, clock):
    path = link()
    clock.move(days=3, seconds=1)
    assert Client().post(path).status_code == 410
    assert not gets_a_reset()
    ada.post("/account/confirm-email")
    Client().post(link())
    assert gets_a_reset()


def test_a_damaged_link_confirms_nothing(ada):
    path = link()
    for damaged in (path[:-3] + "/", "/confirm-email/x/", "/confirm-email/%00.é/"):
        assert Client().post(damaged).status_code == 404
    assert not gets_a_reset()


def test_a_forgotten_password_sends_the_confirmation_first(ada):
    delivered()
    Client().post("/forgot/", {"email": ADA})
    assert "Reset your password" in text(Client().post(link()))
    assert gets_a_reset()


def test_a_new_address_needs_its_own_link(ada):
    old = link()
    Client().post(old)
    change(ada, "new@example.com")
    new = link("new@example.com")
    assert Client().post(old).status_code == 404
    assert not gets_a_reset("new@example.com")
    Client().post(new)
    assert gets_a_reset("new@example.com")
    assert not gets_a_reset(ADA)


@pytest.mark.parametrize("is_confirmed", [True, False])
@pytest.mark.parametrize("typed", [ADA, "ADA@example.com"])
def test_saving_the_same_address_changes_nothing(ada, typed, is_confirmed):
    path = link()
    if is_confirmed:
        Client().post(path)
    change(ada, typed)
    assert delivered() == []
    assert gets_a_reset() == is_confirmed


def test_a_link_that_waits_is_dropped_with_its_address(ada):
    change(ada, "")
    assert delivered() == []
    assert not Mail.objects.exists()


def test_resending_has_a_limit_which_a_reset_does_not_reveal(ada, clock):
    for _ in range(4):
        link()
        ada.post("/account/confirm-email")
    link()
    assert "No link was sent" in text(ada.post("/account/confirm-email", follow=True))
    assert Client().post("/forgot/", {"email": ADA}).url == "/forgot/sent/"
    assert delivered() == []
    clock.move(hours=1)
    ada.post("/account/confirm-email")
    link()


def test_many_accounts_cannot_fill_one_inbox():
    for number in range(12):
        assert sign_up(Client(), f"user{number}", ADA).status_code == 302
    assert len(delivered()) == 10


def test_an_address_that_a_program_sets_is_trusted(ada):
    User.objects.create_user("bo", "bo@example.com", "a password")
    User.objects.filter(username="ada").update(email="set@example.com")
    assert gets_a_reset("bo@example.com")
    assert gets_a_reset("set@example.com")


def test_with_no_mail_server_confirming_waits_until_there_is_one(settings):
    with_a_server = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = NO_SERVER
    client = Client()
    sign_up(client, "ada", ADA)
    assert "onfirm your address" not in text(client.get("/account/"))

    settings.EMAIL_BACKEND = with_a_server
    assert "Send a new link" in text(client.get("/account/"))
    assert not gets_a_reset()
