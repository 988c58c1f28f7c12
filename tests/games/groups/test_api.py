"""Groups, for a token that plays as its owner."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.callers import Caller
from tests.games.api.test_access import refusal
from tests.playing import Party

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def party():
    return Party(people=2)


def founded(party):
    ada = Caller(party, party["Ada"])
    group = ada.post("/groups", name="Friday").json()
    return ada, Caller(party, party["Bo"]), f"/groups/{group['code']}", group["invite_key"]


def test_a_group_is_private_until_it_is_listed(party):
    ada, bo, path, _ = founded(party)
    nobody = Caller(party)
    for route in ("", "/games", "/members", "/standings"):
        assert bo.get(path + route).status_code == 404
    for route in ("members", "next-game", "leave", "settings"):
        assert bo.post(f"{path}/{route}").status_code == 404
    assert nobody.get("/groups").json()["items"] == bo.get("/groups").json()["items"] == []
    ada.post(f"{path}/next-game")
    ada.post(f"{path}/settings", is_listed=True)
    assert [group["game"] for group in nobody.get("/groups").json()["items"]] == [None]
    shown = nobody.get(path).json()
    assert (shown["name"], shown["invite_key"], shown["settings"]) == ("Friday", None, None)
    assert nobody.get(f"{path}/games").json()["items"] == []


def test_members_plan_a_game_and_meet_in_one_lobby(party):
    ada, bo, path, key = founded(party)
    assert bo.post(f"{path}/members", invite_key=key).json()["you"]["name"] == "Bo"
    plan = {
        "next_at": (timezone.now() + timedelta(days=2)).isoformat(),
        "settings": {"variant": "gods", "size": 6},
    }
    assert refusal(bo.post(f"{path}/settings", **plan)) == (409, "not_the_organiser")
    assert ada.post(f"{path}/settings", **plan).json()["settings"]["variant"] == "gods"
    bo.post(f"{path}/coming", coming="maybe")
    assert [one["coming"] for one in ada.get(f"{path}/members").json()["items"]] == [None, "maybe"]
    first, second = (caller.post(f"{path}/next-game").json() for caller in (bo, ada))
    assert (first["code"], first["variant"]) == (second["code"], "gods")
    assert second["you"]["is_host"]
    assert bo.post(f"{path}/leave").status_code == 200
    assert bo.get(path).status_code == 404


def test_a_token_for_one_game_or_for_modding_opens_no_group(party):
    _, _, path, _ = founded(party)
    for caller in (
        Caller(party, party["Ada"], game=party.game),
        Caller(party, party["Ada"], "mod"),
    ):
        assert refusal(caller.get(path)) == (403, "wrong_token")
        assert refusal(caller.post("/groups")) == (403, "wrong_token")
