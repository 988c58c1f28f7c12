"""Tokens on the account page, and through an account's life."""

import json
import re

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from games import limits
from games.accounts.leaving import ban, unban
from games.models import ApiToken, User
from games.models.sessions import LastingSessionStore
from tests.playing import SCRIPTED, Party

PASSWORD = "a long walk home"


@pytest.fixture
def ada(clock):
    return Party(people=2)["Ada"]


def ask(person, headers=None, **fields):
    fields = {"label": "My bot", "purpose": "play"} | fields
    return person.client.post("/account/tokens", fields, headers=headers)


def shown(person):
    found = re.search(r"qm_[\w-]{43}", person.client.get("/account/").text)
    return found and found[0]


def made(person, **fields):
    ask(person, **fields)
    return shown(person)


def works(person, secret):
    url = f"/api/v1/games/{person.party.code}/confirm"
    return Client().post(url, headers={"Authorization": f"Bearer {secret}"}).status_code != 401


def sign_up(person):
    fields = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    assert person.client.post("/sign-up/", fields).status_code == 302


def test_a_token_is_shown_once_and_then_only_listed(ada):
    ask(ada, label="<b>Bot</b>", game=ada.party.code)
    sessions = str(
        [LastingSessionStore().decode(session.session_data) for session in Session.objects.all()]
    )
    secret = shown(ada)
    assert works(ada, secret)
    assert secret not in sessions
    assert shown(ada) is None
    assert "&lt;b&gt;Bot" in ada.client.get("/account/").text
    assert ApiToken.objects.get().game == ada.party.game


def test_a_form_sent_twice_makes_one_token(ada):
    ask(ada, once="the same")
    del ada.client.cookies["qm_new_token"]  # the answer was lost
    assert works(ada, made(ada, once="the same"))
    assert ApiToken.objects.count() == 1


def test_the_next_person_on_a_device_isnt_shown_it(ada):
    ask(ada)
    ada.client.force_login(ada.party["Bo"].user, "django.contrib.auth.backends.ModelBackend")
    assert shown(ada) is None


def test_only_its_owner_revokes_it_and_twice_does_no_harm(ada):
    secret = made(ada)
    url = f"/account/tokens/{ApiToken.objects.get().handle}/revoke"
    ada.party["Bo"].client.post(url)
    assert works(ada, secret)
    ada.client.post(url)
    newer = made(ada)
    assert ada.client.post(url).status_code == 302
    assert (works(ada, secret), works(ada, newer)) == (False, True)


def test_a_token_that_couldnt_work_is_refused(ada, monkeypatch):
    def code(**fields):
        return ask(ada, SCRIPTED, **fields).json()["code"]

    assert {code(label=label) for label in (" ", "x" * 61, "a\0b")} == {"invalid"}
    assert code(purpose="admin") == "invalid"
    assert code(game=Party(people=1).code) == "not_found"
    assert code(game=ada.party.code, purpose="mod") == "wrong_token"
    monkeypatch.setattr(limits, "TOKENS_PER_USER", 1)
    ask(ada)
    assert code() == "not_allowed"


def test_it_survives_signing_up_and_is_exported_without_its_secret(ada):
    secret = made(ada)
    sign_up(ada)
    assert works(ada, secret)
    (exported,) = json.loads(ada.client.get("/account/export").text)["api_tokens"]
    assert exported.keys() == {"name", "purpose", "game__code", "created_at"}


def replace_the_link(ada):
    ada.client.post("/account/new-link")


def change_the_password(ada):
    sign_up(ada)
    fields = dict.fromkeys(("new_password1", "new_password2"), PASSWORD * 2)
    ada.client.post("/account/password/", fields | {"old_password": PASSWORD})


def reset_the_password(ada):
    sign_up(ada)
    user = ada.user
    uid = urlsafe_base64_encode(str(user.pk).encode())
    browser = Client()
    form = browser.get(f"/reset/{uid}/{default_token_generator.make_token(user)}/").url
    browser.post(form, dict.fromkeys(("new_password1", "new_password2"), PASSWORD * 2))


def ban_and_unban(ada):
    ban(ada.user)
    unban(User.objects.all())


def delete_the_account(ada):
    ada.client.post("/account/delete", {"sure": "delete"})


@pytest.mark.parametrize(
    "end",
    [replace_the_link, change_the_password, reset_the_password, ban_and_unban, delete_the_account],
)
def test_what_signs_other_devices_out_revokes_it(ada, end):
    secret = made(ada)
    end(ada)
    assert not works(ada, secret)
