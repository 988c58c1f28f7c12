"""Every table that points at a person is in their export, and lets go of them when they leave."""

import re

import pytest
from django.apps import apps
from django.db import DatabaseError, connection, models
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import limits
from games.accounts.leaving import delete_account
from games.accounts.personal_data import personal_data
from games.faces import COLOURS, LOOKS
from games.models import Game, User
from tests.callers import Caller
from tests.games.accounts.test_accounts import PASSWORD, sign_in, sign_up
from tests.openings import first_day
from tests.playing import SCRIPTED, Party
from tests.records import NAMES
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")

TABLES = apps.get_models(include_auto_created=True)
NEVER_WRITTEN = {
    "django_admin_log": "the admin site is read-only",
    "games_user_groups": "the site has no groups",
    "games_user_user_permissions": "an operator has every permission",
    "axes_accesslog": "it is turned off",
    "axes_accessfailurelog": "it is turned off",
}
NAMES_NO_ACCOUNT = {"auth_group", "auth_permission", "games_replaypart", "games_webhook"}
NAMING = re.compile(r"name|email|address")


def ways_to_a_person(table):
    """Its keys to users. With none, the columns that could hold a name or an address."""
    fields = table._meta.concrete_fields
    keys = [field for field in fields if field.related_model is User]
    return keys or [field for field in fields if NAMING.search(field.name)]


def tables_that_hold(words):
    pattern = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    rows = {table: str(list(table._base_manager.values_list())) for table in TABLES}
    return {table._meta.db_table for table, held in rows.items() if pattern.search(held)}


def test_the_export_and_the_deletion_look_in_every_table_that_points_at_a_person():
    user = first_day()["Ada"].user
    with CaptureQueriesContext(connection) as export:
        personal_data(user)
    with CaptureQueriesContext(connection) as deletion:
        delete_account(user)
    for table in TABLES:
        name = table._meta.db_table
        fields = ways_to_a_person(table)
        if not fields or table is User or name in {*NEVER_WRITTEN, *NAMES_NO_ACCOUNT}:
            continue
        for queries in (export, deletion):
            conditions = " ".join(query["sql"].partition(" WHERE ")[2] for query in queries)
            found = [f'"{name}"."{field.column}"' in conditions for field in fields]
            assert all(found) if fields[0].is_relation else any(found), name
        for key in filter(lambda field: field.is_relation, fields):
            assert key.remote_field.on_delete in (models.CASCADE, models.SET_NULL), key


def test_no_table_keeps_a_deleted_accounts_name_or_address():
    party = Party(names=["Quillon", *NAMES[1:]]).to_day()
    leaver = party["Quillon"]
    sign_up(leaver.client, "quill77", "q.private@example.com")
    User.objects.filter(name="Bo").update(email="bo@example.com")
    party["Bo"].vote("Quillon")
    leaver.post("@Bo hello")
    for typed in ("QUILL77", "Q.Private@example.com", "quillon", "somebody-else"):
        sign_in(Client(), typed, "wrong")
    assert len(personal_data(leaver.user)["failed_sign_ins"]) == 2
    words = ["Quillon", "quill77", "q.private@example.com"]
    assert {"axes_accessattempt", "games_mail", "games_post"} <= tables_that_hold(words)

    leaver.client.post("/account/delete", {"sure": "delete"})
    assert tables_that_hold(words) == set()
    assert tables_that_hold(["somebody-else"]) == {"axes_accessattempt"}
    assert not any(t.objects.exists() for t in TABLES if t._meta.db_table in NEVER_WRITTEN)


def test_an_export_has_one_device_games_and_the_hosts_posts():
    passed_round = RosterGame("one_device")
    user = passed_round.host.user
    Game.objects.filter(status="lobby").update(sign_up_post="Join us", opening_post="Welcome")
    games = {game["path"]: game for game in personal_data(user)["games"]}
    kept = games.pop(passed_round.url)["seats_on_their_device"]
    assert [seat["name"] for seat in kept] == list(NAMES[:6])
    (lobby,) = games.values()
    assert (lobby["sign_up_post"], lobby["opening_post"]) == ("Join us", "Welcome")


@pytest.mark.parametrize("route", ["note", "face", "profile", "token", "api"])
def test_a_request_that_a_deletion_overtakes_is_refused(monkeypatch, route):
    party = first_day()
    ada = party["Ada"]
    user = ada.user
    caller = Caller(party, ada)
    spend = limits.Limit.spend

    def delete_first(limit, who):
        monkeypatch.setattr(limits.Limit, "spend", spend)
        delete_account(user)

    monkeypatch.setattr(limits.Limit, "spend", delete_first)
    path, fields = {
        "note": (party.url + "note", {"seat": 1, "text": "Shifty"}),
        "face": ("/account/face", {"look": LOOKS[0], "colour": COLOURS[0]}),
        "profile": ("/account/", {"name": "Adele"}),
        "token": ("/account/tokens", {"label": "Bot", "purpose": "play"}),
        "api": ("notes", {"seat": 1, "text": "Shifty"}),
    }[route]
    if route == "api":
        response = caller.post(path, **fields)
    else:
        response = ada.client.post(path, fields, headers=SCRIPTED)
    assert (response.status_code, response.json()["code"]) == (409, "account_gone")


def test_saving_a_deleted_account_does_not_bring_it_back():
    user = User.objects.create_user("ada")
    delete_account(User.objects.get())
    with pytest.raises(DatabaseError):
        user.save()


def test_an_account_signs_in_by_its_address_even_one_that_is_shared():
    sign_up(Client(), "ada", "home@example.com")
    User.objects.create_user("bo", "home@example.com", "the other password")
    for username, password in (("ada", PASSWORD), ("bo", "the other password")):
        client = Client()
        assert sign_in(client, " Home@Example.com ", password).status_code == 302
        assert User.objects.get(pk=client.session["_auth_user_id"]).username == username
    for _ in range(10):
        sign_in(Client(), "home@example.com", "wrong")
    for password in (PASSWORD, "the other password"):
        assert sign_in(Client(), "home@example.com", password).status_code == 429


def test_a_warning_is_not_drawn_as_a_success():
    client = Client()
    sign_up(client, "ada")
    for number in range(limits.CONFIRMATIONS.most + 1):
        client.post("/account/", {"name": "Ada", "email": f"ada{number}@example.com"})
    page = client.get("/account/").text
    assert re.search(r'class="notice warning"[^>]*>No link was sent', page)
    assert re.search(r'class="notice good"[^>]*>Saved', page)
