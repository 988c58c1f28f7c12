"""The event stream of a real server."""

import json
from contextlib import ExitStack

import httpx
import psutil
import pytest

from tests.servers import Server, wait_until


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path) as server:
        yield server


def messages(lines):
    """Those that carry data."""
    for line in lines:
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))


def until_post(events, text):
    heard = []
    for event in events:
        heard.append(event)
        if event["post"] and event["post"]["text"] == text:
            return heard
    raise AssertionError("the stream ended")


@pytest.mark.slow
def test_a_stream_resumes_whole_holds_no_thread_and_ends_with_the_server(site):
    demo = site.demo()
    code = demo["game"].split("/")[-2]
    game = f"{site.url}/api/v1/games/{code}/"
    headers = {"Authorization": f"Bearer {demo['tokens']['Ada']}"}
    with httpx.Client(base_url=game, headers=headers, trust_env=False, timeout=15) as ada:

        def post(text):
            ada.post("posts", json={"text": text}).raise_for_status()

        with ada.stream("GET", "events/stream?after=0.0.0") as stream:
            assert stream.headers["X-Accel-Buffering"] == "no"
            post("One")
            heard = until_post(messages(stream.iter_lines()), "One")
        post("While away")
        resuming = {"Last-Event-ID": heard[-1]["cursor"]}
        with ada.stream("GET", "events/stream?after=0.0.0", headers=resuming) as stream:
            events = messages(stream.iter_lines())
            heard += until_post(events, "While away")
            post("Live")
            heard += until_post(events, "Live")
        assert heard == ada.get("events?limit=200").json()["items"]

        server = psutil.Process(site.process.pid)
        before = server.num_threads()
        with ExitStack() as stack:
            idle = [stack.enter_context(ada.stream("GET", "events/stream")) for _ in range(25)]
            wait_until(lambda: server.num_threads() < before + len(idle) // 2)
            site.stop()
            # One that the server had to cut off would raise, and be logged.
            assert all(stream.read().startswith(b"retry:") for stream in idle)
    assert site.errors == []
