"""A mod's controls, and the dashboard as data. Who is shut out is in mod/test_dashboard.py."""

import pytest

from games.controls import CONTROLS
from games.desk.urls import mod_patterns
from games.urls import _dashboard
from tests.callers import Caller, api_description
from tests.openings import first_day
from tests.playing import Person
from tests.routes import mod_api_routes


@pytest.fixture
def party(clock):
    return first_day(size=8, mafia=3, mod=True)


@pytest.fixture
def mod(party):
    return Caller(party, party.mod)


def test_every_control_has_a_route_with_the_same_fields():
    offered = {path for method, path in mod_api_routes() if method == "post"}
    only_for_pages = {"", "catch-up", "post-controls", "outbox/<int:number>/"}
    only_for_pages |= {"outbox/<int:number>/catch-up", "outbox/texts/<slug:key>/<slug:format_key>"}
    drawn = {
        f"{room}/{route.pattern}"
        for room, routes in (("dashboard", _dashboard), ("run", mod_patterns))
        for route in routes
        if str(route.pattern) not in only_for_pages
    }
    assert len(drawn) > 30
    assert drawn <= offered

    described = api_description()
    for control, (action, _) in CONTROLS.items():
        operation = described["paths"][f"/api/v1/games/{{code}}/dashboard/{control}"]["post"]
        name = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        body = described["components"]["schemas"][name.rpartition("/")[2]]
        assert body["title"] == f"{action.fields.__name__}Control"
        assert set(body["properties"]) == {"seen", *action.fields.model_fields}


def test_a_control_acts_and_is_logged(party, mod):
    assert mod.order("override", seat=0, candidate=1, reason="Typo").status_code == 200
    assert party.votes == {"Ada": "Bo"}
    (entry,) = mod.get("dashboard/log").json()["items"]
    said = {"act": "override", "by": "Morgan", "seat": 0, "reason": "Typo"}
    assert entry.items() >= (said | {"before": "no vote", "after": "Bo"}).items()
    assert "Give a reason" in mod.order("warn", seat=0, reason=" ").json()["problem"]


def test_a_stale_control_is_refused_and_a_repeated_one_counts_once(party, mod):
    warning = {"seat": 0, "reason": "Rude", "seen": mod.get("dashboard").json()["seen"]}
    for _ in range(2):
        assert mod.post("dashboard/warn", {"Idempotency-Key": "1"}, **warning).status_code == 200
    answer = mod.post("dashboard/warn", **warning).json()
    assert answer["code"] == "stale" and "Morgan was first" in answer["problem"]
    assert mod.post("dashboard/warn", seat=0, reason="Rude").status_code == 422
    assert mod.post("dashboard/warn", **warning | {"seen": ""}).json()["code"] == "stale"
    assert mod.get("dashboard").json()["seats"][0]["warnings"] == 1


@pytest.mark.slow
def test_every_control_survives_nonsense(party, mod):
    junk = dict.fromkeys(["candidate", "post", "message", "mod", "waiting", "amount", "unit"], 999)
    for method, path in mod_api_routes():
        room, _, name = path.partition("/")
        if (method, room) == ("post", "dashboard") and name not in ("step-down", "abandon"):
            for fields in ({}, junk | {"seat": 1, "reason": "x", "text": "\0", "name": "\0"}):
                assert mod.order(name, **fields).status_code in (200, 409, 422), path
    assert party.game.in_play


def test_the_inbox_is_read_and_answered(party, mod):
    party["Ada"].post("**@Mod: is a tie a lynch?**")
    party["Bo"].do("message", text="Am I late?")
    assert mod.get("dashboard").json()["open_questions"] == 2
    call, private = mod.get("dashboard/inbox", only_open=True).json()["items"]
    assert (call["kind"], call["post"]) == ("call", party.game.last_post)
    mod.order("answer", seat=private["seat"], message=private["id"], privately=True, text="Never.")
    assert "Never." in party["Bo"].page()
    assert mod.get("dashboard/inbox", only_open=True).json()["items"] == [call]
    texts = [message["text"] for message in mod.get("dashboard/inbox", seat=1).json()["items"]]
    assert texts == ["Am I late?", "Never."]


def test_a_seat_is_filled_from_the_waiting_list(party, mod):
    party.stranger().do("join", wait="", name="Zed")
    mod.order("open-seat", seat=0)
    mod.order("invite", seat=0)
    board = mod.get("dashboard").json()
    assert (board["seats"][0]["opened"], board["invitations"][0]["seat"]) == ("by_mod", 0)
    mod.order("replace", seat=0, waiting=board["waiting"][0]["id"])
    assert mod.get("dashboard").json()["seats"][0]["name"] == "Zed"
    assert mod.get("dashboard/log").json()["items"][-1]["name"] == "Ada"


def test_only_the_lead_changes_the_team(party, mod):
    mod.order("invite-mod")
    (invitation,) = mod.get("dashboard").json()["invitations"]
    zed = Person("Zed", party)
    zed.client.post(invitation["link"].partition("#")[2], {"name": "Zed"})
    co_mod = Caller(party, zed, "mod")
    lead, second = co_mod.get("dashboard").json()["team"]
    assert (lead["role"], second["role"], second["is_you"]) == ("lead", "co", True)
    assert co_mod.order("dismiss", mod=lead["id"]).json()["code"] == "not_the_lead"
    assert "mods" not in co_mod.order("step-down").json()["cursors"]


def test_the_secrets_come_only_when_asked_for(party, mod, clock):
    party.wagon("Hal")
    clock.wait(hours=3)
    party["Ada"].choose(kill="Bo")
    secrets = mod.get("dashboard/secrets").json()
    assert secrets["forms"][0] == {"seat": 0, "is_locked": True, "choices": {"kill": 1}}
    assert len(secrets["overview"]["rows"]) == 8


def test_a_guest_of_the_graveyard_is_invited_and_shown_out(clock):
    party = first_day(mod=True, has_graveyard="on")
    mod = Caller(party, party.mod)
    for _ in range(2):
        mod.post("dashboard/graveyard/invite")
    used, spare = mod.get("dashboard").json()["invitations"]
    zed = Person("Zed", party)
    zed.client.post(used["link"].partition("#")[2], {"name": "Zed"})
    assert zed.get("graveyard/").status_code == 200
    (guest,) = mod.get("dashboard").json()["graveyard_guests"]
    mod.post("dashboard/graveyard/show-out", guest=guest["id"])
    mod.post("dashboard/graveyard/withdraw", link=spare["id"])
    board = mod.get("dashboard").json()
    assert board["graveyard_guests"] == board["invitations"] == []
    assert zed.get("graveyard/").status_code == 404
