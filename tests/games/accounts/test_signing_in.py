"""Lock-outs, resets, usernames, and staying signed in."""

import re
from functools import partial
from smtplib import SMTPRecipientsRefused

import pytest
from django.core import mail
from django.test import Client

from games.jobs import sweeps
from games.models import Mail, User
from tests.games.accounts.test_accounts import (
    PASSWORD,
    confirm_address,
    private_link,
    sign_in,
    sign_up,
)
from tests.games.actions.test_races import at_once
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")
NEW = {"new_password1": "another good one", "new_password2": "another good one"}


def text(response):
    return " ".join(response.content.decode().split())


def lock_out(username):
    for _ in range(10):
        answer = sign_in(Client(), username, "wrong")
    assert answer.status_code == 429
    return text(answer)


def follow_the_reset_link(client):
    form = client.get(re.search(r"/reset/\S+", mail.outbox[-1].body)[0]).url
    return client.post(form, NEW, follow=True)


@pytest.fixture
def ada(clock):
    client = Client()
    sign_up(client, "ada", "ada@example.com")
    confirm_address()
    return client


@pytest.fixture
def refusing(monkeypatch):
    def refuse(self, messages):
        raise SMTPRecipientsRefused({})

    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
        yield patch


def test_trying_during_a_lock_out_does_not_lengthen_it(ada, clock):
    assert "in 15 minutes" in lock_out("ada")
    clock.move(minutes=14)
    assert "in 1 minute." in text(sign_in(Client(), "ADA", "wrong"))
    assert sign_in(Client(), "ada").status_code == 429
    clock.move(minutes=1, seconds=1)
    assert sign_in(Client(), "ada").status_code == 302


def test_a_reset_ends_a_lock_out_and_leads_back_to_where_one_was_going(ada):
    assert "reset your password" in lock_out("ADA")
    client = Client()
    client.post("/forgot/?next=/rules/", {"email": "ada@example.com"})
    page = follow_the_reset_link(client)
    assert "Your password is changed" in text(page)
    fields = {"username": "ada", "password": NEW["new_password1"]}
    assert client.post(page.redirect_chain[-1][0], fields).url == "/rules/"


def test_a_changed_password_is_confirmed(ada):
    page = ada.post("/account/password/", NEW | {"old_password": PASSWORD}, follow=True)
    assert "Your password is changed" in text(page)


def test_a_refused_reset_mail_is_sent_later_and_its_link_is_never_stored(ada, clock, refusing):
    Client().post("/forgot/", {"email": "ada@example.com"})
    (stored,) = Mail.objects.values()
    texts = {value for value in stored.values() if isinstance(value, str)}
    assert texts == {"", Mail.RESET, "ada@example.com"}
    assert mail.outbox == []
    refusing.undo()
    clock.move(minutes=1)
    sweeps.sweep_mail()
    assert (len(mail.outbox), Mail.objects.count()) == (1, 0)
    assert "Your password is changed" in text(follow_the_reset_link(Client()))


def test_a_waiting_reset_is_dropped_when_the_address_changes(ada, clock, refusing):
    Client().post("/forgot/", {"email": "ada@example.com"})
    ada.post("/account/", {"name": "Ada", "email": "new@example.com"})
    refusing.undo()
    clock.move(minutes=1)
    sweeps.sweep_mail()
    assert not Mail.objects.exists()
    assert not any("/reset/" in sent.body for sent in mail.outbox)


def test_a_site_with_no_mail_server_promises_no_mail(ada, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "can't send email" in text(Client().get("/forgot/"))
    page = Client().post("/forgot/", {"email": "ada@example.com"}, follow=True)
    assert "can't send email" in text(page) and "we will email" not in text(page)
    assert not Mail.objects.exists()
    assert "reset your password" not in lock_out("ada")
    assert "isn't set up to send email" in text(ada.get("/account/"))


@pytest.mark.parametrize(
    ("name", "typed"), [("Иван", "иван"), ("Straße", "STRASSE"), ("ﬁn", "Fin")]
)
def test_capitals_do_not_matter_in_any_script(name, typed):
    assert sign_up(Client(), name).status_code == 302
    assert sign_in(Client(), typed).status_code == 302
    assert "already exists" in text(sign_up(Client(), typed))


def test_older_accounts_that_differ_only_by_capitals_each_keep_their_name():
    for name in ("Иван", "иван"):
        user = User.objects.create_user(name, password=PASSWORD)
        client = Client()
        sign_in(client, name)
        assert client.session["_auth_user_id"] == str(user.pk)


def test_a_username_is_measured_as_it_is_stored():
    assert "at most 30 characters, and this has 33" in text(sign_up(Client(), "ﬃ" * 11))
    assert sign_in(Client(), "ﬃ" * 150).status_code == 200
    assert sign_up(Client(), "ﬃ" * 10).status_code == 302


def test_one_username_asked_for_at_once_goes_to_one_person():
    answers = at_once(*(partial(sign_up, Client(), "ada") for _ in range(4)))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 302]


@pytest.mark.parametrize("guest_name", ["", "Visitor Bo"])
def test_an_invitation_outlasts_signing_in(ada, guest_name):
    party = Party(people=1, access="invitation")
    visitor = party.stranger(guest_name).arrive()
    page = f"/sign-in/?next={party.url}"
    assert "/sign-up/?next=" in text(visitor.client.get(page))
    assert visitor.client.post(page, {"username": "ada", "password": PASSWORD}).url == party.url
    assert "Take a seat" in visitor.page()
    visitor.client.post("/sign-out/")
    assert visitor.get().status_code == 404


def test_an_invitation_outlasts_signing_up():
    party = Party(people=1, access="invitation")
    visitor = party.stranger().arrive()
    fields = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}
    assert visitor.client.post(f"/sign-up/?next={party.url}", fields).url == party.url
    assert "Take a seat" in visitor.page()


def test_a_guest_is_told_that_an_account_signs_out_their_other_devices():
    guest = Party(people=1)["Ada"]
    phone = Client()
    phone.get(private_link(guest))
    assert "other devices will be signed out" in text(guest.client.get("/sign-up/"))
    sign_up(guest.client, "ada")
    assert "Other devices are signed out: sign in there as ada" in text(guest.client.get("/"))
    assert phone.get("/account/").status_code == 302


def test_a_guest_stays_signed_in_for_as_long_as_they_keep_coming(clock):
    guest = Party(people=1)["Ada"]
    assert "qm_session" not in guest.client.get("/").cookies
    for _ in range(20):
        clock.move(days=25)
        sweeps.clean_up()
        page = guest.client.get("/account/")
        assert page.status_code == 200
        assert page.cookies["qm_session"]["max-age"] == 400 * 86400
    clock.move(days=400)
    assert guest.client.get("/account/").status_code == 302
