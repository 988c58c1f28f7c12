"""What holds for every route: errors as JSON, limits, and requests that are sent twice."""

import pytest
from django.db.models import F
from django.test import Client

from games.models import Game, Usage
from tests.callers import Caller, api_description
from tests.playing import Party

ONCE = {"Idempotency-Key": "1"}


def refusal(response):
    return response.status_code, response.json()["code"]


@pytest.mark.parametrize("path", ["/api/v1/nothing", "/api/v1/me/", "/api/v1/games/a.b/posts"])
def test_an_unknown_path_is_a_json_error(db, path):
    client = Client(enforce_csrf_checks=True)
    assert refusal(client.get(path)) == refusal(client.post(path)) == (404, "not_found")
    assert "text/html" in client.get("/nothing")["Content-Type"]


def test_a_wrong_method_says_which_are_right(db):
    answer = Client(enforce_csrf_checks=True).delete("/api/v1/games")
    assert refusal(answer) == (405, "wrong_method")
    assert set(answer["Allow"].split(", ")) == {"GET", "POST"}


def test_every_described_method_reaches_its_route(db):
    """Of two routers with the same path, the second would never be reached."""
    for path, methods in api_description()["paths"].items():
        url = path.replace("{", "").replace("}", "").replace("number", "1")
        assert set(Client().options(url)["Allow"].lower().split(", ")) == set(methods), path


@pytest.mark.parametrize("headers", [{}, ONCE])
def test_a_body_that_cannot_be_read(clock, headers):
    party = Party().to_day()
    ada = Caller(party, party["Ada"])
    as_a_form = ada.client.post(ada.url("posts"), {"text": "Hello"}, headers=headers)
    assert refusal(as_a_form) == (400, "invalid")
    assert refusal(ada.post("posts", headers, text="x" * 30_000_000)) == (400, "invalid")


def test_a_repeat_counts_once_and_only_for_its_own_token(clock):
    party = Party().to_day()
    ada, bo = Caller(party, party["Ada"]), Caller(party, party["Bo"])
    first = ada.post("posts", ONCE, text="Hello")
    ada.client.cookies["csrftoken"] = "picked-up-meanwhile"
    again = ada.post("posts", ONCE, text="Hello")
    assert (again.json(), again["Idempotent-Replayed"]) == (first.json(), "true")
    assert bo.post("posts", ONCE, text="Hello").json()["post"]["author"] == "Bo"
    assert refusal(Caller(party).post("posts", ONCE, text="Hello")) == (401, "no_token")
    clock.move(hours=1)
    late = ada.post("posts", ONCE | {"Accept": "application/json"}, text="Hello")
    assert refusal(late) == (409, "already_so")
    assert party.game.posts.filter(text="Hello").count() == 2


def test_a_repeat_makes_one_game(clock):
    party = Party(people=1)
    ada = Caller(party, party["Ada"])
    assert ada.post("/games", ONCE, size=6).json() == ada.post("/games", ONCE, size=6).json()
    assert Game.objects.count() == 2


@pytest.mark.parametrize(
    "ask",
    [
        lambda ada: ada.post("preview", text="Hello"),
        lambda ada: ada.post("posts", text="Hello"),
        lambda ada: ada.post("notes", seat=1, text="Hello"),
        lambda ada: ada.post("/practice"),
        lambda ada: ada.post("/games", size=6),
        lambda ada: ada.get("/rooms/NOSUCH"),
    ],
)
def test_retry_after_is_neither_early_nor_late(clock, ask):
    party = Party().to_day()
    ada = Caller(party, party["Ada"])
    usual = ask(ada).status_code
    Usage.objects.update(count=F("count") + 10_000)
    clock.move(seconds=20)
    answer = ask(ada)
    assert refusal(answer) == (429, "over_limit")
    clock.move(seconds=int(answer["Retry-After"]) - 1)
    assert ask(ada).status_code == 429
    clock.move(seconds=1)
    assert ask(ada).status_code == usual
