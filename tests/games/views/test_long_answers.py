"""What grows with a game or an account is streamed, paged or batched."""

import re

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.personal_data import personal_data
from games.languages import Wording, worded, wording
from games.pages import notebook, thread_file
from games.views.streaming import streamed
from quantum_mafia.asgi import application
from tests.openings import first_day
from tests.playing import Party


@async_to_sync
async def served(method, path, headers=(), body=b""):
    """The status and the pieces of an answer, from the real ASGI application."""
    scope = {"type": "http", "method": method, "path": path, "query_string": b""}
    site = ApplicationCommunicator(
        application, scope | {"headers": [(b"host", b"testserver"), *headers]}
    )
    await site.send_input({"type": "http.request", "body": body})
    status = (await site.receive_output(30))["status"]
    messages = [await site.receive_output(30)]
    while messages[-1].get("more_body"):
        messages.append(await site.receive_output(30))
    await site.wait(30)
    return status, [message.get("body", b"").decode() for message in messages]


@pytest.mark.filterwarnings("error:StreamingHttpResponse must consume")
def test_the_threads_download_is_streamed_whole(clock, monkeypatch):
    monkeypatch.setattr(thread_file, "_BATCH", 4)
    party = first_day().play_to_the_end(clock)
    status, pieces = served("GET", party.url + "replay/thread.html")
    numbers = [re.findall(r'id="post-(\d+)"', piece) for piece in pieces]
    assert status == 200 and max(map(len, numbers)) == 4
    assert [int(n) for piece in numbers for n in piece] == [*range(1, party.game.last_post + 1)]
    assert "".join(pieces).rstrip().endswith("</html>")


@pytest.mark.parametrize("is_announced", [True, False])
def test_an_oversized_upload_gets_the_form_again(clock, settings, is_announced):
    settings.MAX_REQUEST_BYTES = 10
    headers = [(b"content-length", b"11")] if is_announced else []
    status, pieces = served("POST", "/records/", headers, b"x" * 11)
    page = "".join(pieces)
    assert status == 413 and "at most 5 MB" in page and 'action="/records/"' in page


def test_an_upload_that_nginx_refused_gets_the_form_again(clock):
    status, pieces = served("GET", "/records/too-large/", [(b"content-length", b"7000000")])
    assert status == 413 and 'action="/records/"' in "".join(pieces)


def test_the_notebooks_scoreboards_are_paged(clock, monkeypatch):
    party = Party(size=9).to_day().play_to_the_end(clock)

    def days(**query):
        return re.findall(r"<h3>Day (\d+)</h3>\s*<table", party["Ada"].page("notebook/", **query))

    every_day = days()
    assert len(every_day) > 2 and "?day=" not in party["Ada"].page("notebook/")
    monkeypatch.setattr(notebook, "_ROWS_ON_A_PAGE", 18)
    assert days() == days(day=999) == every_day[:2]
    links = re.findall(r'href="\?day=(\d+)', party["Ada"].page("notebook/"))
    assert [day for link in links for day in days(day=link)] == every_day


def test_an_export_takes_the_same_queries_for_any_number_of_games(clock):
    ada = first_day()["Ada"]
    ada.post("Mine")
    user = ada.user
    with CaptureQueriesContext(connection) as for_one:
        personal_data(user)
    expected = len(for_one)
    for _ in range(3):
        url = ada.client.post("/new/", Party.DEFAULTS | {"name": "Ada", "size": 6}).url
        ada.client.post(url + "join", {"name": "Ada"})
    with CaptureQueriesContext(connection) as for_four:
        games = personal_data(user)["games"]
    assert len(for_four) == expected
    assert sorted([post["text"] for post in game["posts"]] for game in games) == [
        *[[]] * 3,
        ["Mine"],
    ]


def test_a_stream_keeps_the_wording_of_its_request(rf):
    pieces = (" ".join(wording()) for _ in range(2))
    with worded(Wording("es", "werewolf")):
        response = streamed(rf.get("/"), pieces)
    assert list(response) == [b"es werewolf"] * 2
