import asyncio
import json
import threading

import pytest
from asgiref.testing import ApplicationCommunicator
from django.core.signals import request_finished
from django.http import HttpResponse, StreamingHttpResponse
from django.test import RequestFactory
from django.urls import reverse

from games.locks import admission
from quantum_mafia.handler import OneHopHandler

SCRIPTED = {"Accept": "application/json"}
RUSH = "/games/a/catch-up?only=own&seat={}"


class Stuck(OneHopHandler):
    """Its games' pages answer only once they are let go."""

    def __init__(self, steps_aside=False):
        super().__init__()
        self.let_go = threading.Event()
        self.begun = []
        self.threads = set()
        self.steps_aside = steps_aside

    def get_response(self, request):
        if request.path.startswith("/games/"):
            self.begun.append(request.path)
            self.threads.add(threading.current_thread())
            if self.steps_aside:
                admission.step_aside()
            self.let_go.wait(30)
        return HttpResponse()

    async def ask(self, path, method="get", **options):
        return await self.get_response_async(getattr(RequestFactory(), method)(path, **options))

    async def crowd(self, size, begun, path="/games/{}/"):
        asked = [asyncio.create_task(self.ask(path.format(n))) for n in range(size)]
        await self.has_begun(begun)
        return asked

    async def has_begun(self, count):
        async with asyncio.timeout(20):
            while len(self.begun) < count:
                await asyncio.sleep(0.01)

    async def statuses(self, asked):
        self.let_go.set()
        return [response.status_code for response in await asyncio.gather(*asked)]


async def connect(site, method, path):
    client = ApplicationCommunicator(
        site, {"type": "http", "method": method, "path": path, "headers": []}
    )
    await client.send_input({"type": "http.request"})
    return client


@pytest.fixture(autouse=True)
def a_slow_machine(monkeypatch):
    monkeypatch.setattr(admission, "SLOW_LINE_SECONDS", -1)
    monkeypatch.setattr(admission, "TURN_SECONDS", 60)
    monkeypatch.setattr(admission, "CALM_SECONDS", 60)


def test_a_full_line_refuses_more_before_any_work_but_not_a_health_check():
    async def scene():
        site = Stuck()
        size = admission.AT_ONCE + admission.ALWAYS_ROOM_FOR
        asked = await site.crowd(size, begun=admission.AT_ONCE)
        api = await site.ask("/api/v1/games", "post")
        script = await site.ask("/games/a/vote", "post", headers=SCRIPTED)
        form = await site.ask("/games/a/vote", "post")
        page = await site.ask("/games/a/")
        for refused in (api, script, form, page):
            assert (refused.status_code, refused["Retry-After"]) == (503, "1")
            assert refused["Cache-Control"] == "no-store"
        assert json.loads(api.content)["code"] == json.loads(script.content)["code"] == "busy"
        assert "Refresh" in page
        assert "Refresh" not in form
        for path in ("/healthz", "/metrics", "/static/icon.svg", "/words/en.js"):
            assert (await site.ask(path)).status_code == 200
        assert len(site.begun) == admission.AT_ONCE

        assert await site.statuses(asked) == [200] * size
        assert len(site.begun) == size > 100
        assert (await site.ask("/games/a/")).status_code == 200

    asyncio.run(scene())


def test_a_quick_line_takes_a_larger_burst_but_not_any(monkeypatch):
    monkeypatch.setattr(admission, "SLOW_LINE_SECONDS", 60)

    async def scene():
        site = Stuck()
        room = admission.AT_ONCE + admission.MOST_WAITING
        asked = await site.crowd(room + 3, begun=admission.AT_ONCE)
        assert await site.statuses(asked) == [200] * room + [503] * 3

    asyncio.run(scene())


def test_a_line_that_has_overflowed_is_kept_short_until_it_is_calm(monkeypatch):
    async def served(site, size):
        site.let_go.clear()
        asked = await site.crowd(size, begun=len(site.begun) + admission.AT_ONCE)
        return (await site.statuses(asked)).count(200) - admission.AT_ONCE

    async def scene():
        site = Stuck()
        preview = reverse("preview", args=["a"])
        assert await served(site, 160) == admission.ALWAYS_ROOM_FOR
        assert await served(site, 100) == admission.SHORT_LINE
        assert (await site.ask(preview, "post", headers=SCRIPTED)).status_code == 503
        monkeypatch.setattr(admission, "CALM_SECONDS", 0)
        assert await served(site, 100) == 100 - admission.AT_ONCE
        assert (await site.ask(preview, "post", headers=SCRIPTED)).status_code == 200

    asyncio.run(scene())


def test_those_who_are_refused_are_told_to_come_back_at_the_pace_of_the_line(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(admission, "monotonic", lambda: now[0])
    line = admission.Line()

    async def serve_ten_a_second():
        for _ in range(200):
            async with line.turn():
                now[0] += admission.AT_ONCE / 10

    asyncio.run(serve_ten_a_second())
    waits = [line.turn_away() for _ in range(400)]
    assert waits[:50] == [1] * 10 + [2] * 10 + [3] * 10 + [4] * 10 + [5] * 10
    assert max(waits) == admission.LATEST_RETURN_SECONDS
    now[0] += admission.LATEST_RETURN_SECONDS
    assert line.turn_away() == 1


def test_a_refusal_reads_no_body_and_starts_no_thread():
    async def scene():
        site = Stuck()
        size = admission.AT_ONCE + admission.ALWAYS_ROOM_FOR
        asked = await site.crowd(size, begun=admission.AT_ONCE)
        threads = set(threading.enumerate())
        sent = []

        async def send(message):
            assert set(threading.enumerate()) <= threads
            sent.append(message)

        scope = {"type": "http", "method": "POST", "path": "/api/v1/games", "headers": []}
        await site(scope, None, send)
        await site.statuses(asked)
        start, body = sent
        assert (start["status"], json.loads(body["body"])["code"]) == (503, "busy")

    asyncio.run(scene())


def test_a_slow_line_drops_previews_first():
    async def scene():
        site = Stuck()
        asked = await site.crowd(10, begun=admission.AT_ONCE)
        preview = await site.ask(reverse("preview", args=["a"]), "post", headers=SCRIPTED)
        assert preview.status_code == 503
        assert await site.statuses(asked) == [200] * 10

    asyncio.run(scene())


def test_slow_requests_let_others_by_up_to_a_limit(monkeypatch):
    monkeypatch.setattr(admission, "TURN_SECONDS", 0)

    async def scene():
        site = Stuck()
        asked = await site.crowd(50, begun=admission.MOST_RUNNING)
        await site.ask("/healthz")
        assert len(site.begun) == admission.MOST_RUNNING
        assert await site.statuses(asked) == [200] * 50

    asyncio.run(scene())


def test_long_waits_hold_up_nobody():
    async def scene():
        site = Stuck(steps_aside=True)
        asked = await site.crowd(100, begun=100)
        assert (await site.ask("/rules/")).status_code == 200
        assert await site.statuses(asked) == [200] * 100

    asyncio.run(scene())


def test_those_who_leave_the_line_give_their_places_back():
    async def scene():
        site = Stuck()
        asked = await site.crowd(150, begun=admission.AT_ONCE)
        for request in asked[admission.AT_ONCE :]:
            request.cancel()
        await site.statuses(asked[: admission.AT_ONCE])
        assert len(site.begun) == admission.AT_ONCE
        assert await site.statuses(await site.crowd(150, begun=150)) == [200] * 150

    asyncio.run(scene())


def test_a_rush_goes_one_by_one_on_one_thread_while_others_pass():
    async def scene():
        site = Stuck()
        asked = await site.crowd(100, begun=1, path=RUSH)
        assert (await asyncio.wait_for(site.ask("/rules/"), 20)).status_code == 200
        assert len(site.begun) == 1
        assert await site.statuses(asked) == [200] * 100
        assert len(site.threads) == 1

    asyncio.run(scene())


def test_a_slow_page_lets_the_rest_of_its_rush_start(monkeypatch):
    monkeypatch.setattr(admission, "TURN_SECONDS", 0)

    async def scene():
        site = Stuck()
        assert await site.statuses(await site.crowd(10, begun=10, path=RUSH)) == [200] * 10

    asyncio.run(scene())


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
def test_a_write_is_finished_though_its_sender_has_left_and_a_read_is_dropped(method):
    async def scene():
        site = Stuck()
        running = [await connect(site, "POST", "/games/a/") for _ in range(admission.AT_ONCE)]
        await site.has_begun(admission.AT_ONCE)
        leaver = await connect(site, method, "/games/left/")
        await leaver.send_input({"type": "http.disconnect"})
        assert await leaver.receive_nothing()
        site.let_go.set()
        for client in (*running, leaver):
            await client.wait(20)
        assert ("/games/left/" in site.begun) == (method != "GET")

    asyncio.run(scene())


def test_a_read_that_is_left_halfway_ends_quietly_and_tidies_its_thread():
    tidied = threading.Event()

    def note(**_):
        if threading.current_thread() in site.threads:
            tidied.set()

    async def scene():
        leaver = await connect(site, "GET", "/games/a/")
        await site.has_begun(1)
        await leaver.send_input({"type": "http.disconnect"})
        await asyncio.wait_for(leaver.future, 20)
        assert not site.idle_threads

    site = Stuck()
    request_finished.connect(note)  # weakly, so only for this test
    asyncio.run(scene())
    site.let_go.set()
    assert tidied.wait(20)


def test_a_download_is_closed_when_its_reader_leaves():
    async def endless():
        while True:
            yield "more"
            await asyncio.sleep(0.01)

    async def scene():
        download = StreamingHttpResponse(endless())
        site = Stuck()
        site.get_response = lambda _: download
        leaver = await connect(site, "GET", "/download")
        assert (await leaver.receive_output(20))["status"] == 200
        await leaver.send_input({"type": "http.disconnect"})
        await asyncio.wait_for(leaver.future, 20)
        assert download.closed

    asyncio.run(scene())
