"""The tasks that the embedded server runs by itself, here sent through Redis to a real worker."""

import json

from ops.stack import Stack
from tests.pushes import Browser
from tests.records import record
from tests.servers import wait_until
from tests.services import https_service
from tests.visitors import Visitor


def test_a_worker_builds_an_uploads_replay(stack):
    ada = Visitor(stack.url)
    ada.page("records/")
    token = {"X-CSRFToken": ada.http.cookies["csrftoken"]}
    file = {"record": ("game.json", json.dumps(record()))}
    answer = ada.http.post("/records/", files=file, headers=token, follow_redirects=True)
    assert answer.status_code == 200 and "chart-wall" in answer.text
    with stack.connect() as database:
        assert database.execute("SELECT is_built FROM games_storedreplay").fetchall() == [(True,)]


def test_a_worker_outlives_a_restart_of_redis_in_the_middle_of_a_task(stack):
    swept = "SELECT seen_at FROM games_pulse WHERE part = 'sweep'"
    held_up = "SELECT 1 FROM pg_locks WHERE NOT granted"
    with stack.connect() as database:

        def wait_for_a_sweep():
            last = database.execute(swept).fetchone()
            wait_until(lambda: database.execute(swept).fetchone() != last)

        wait_for_a_sweep()
        with database.transaction():
            database.execute(f"{swept} FOR UPDATE")
            wait_until(lambda: database.execute(held_up).fetchone())
            stack.kill("redis")
            wait_until(lambda: "Connection to broker lost" in stack.log("worker"))
            stack.start("redis")
        for _ in range(6):  # more than the worker's processes can have been holding
            wait_for_a_sweep()
    assert stack.processes["worker"].poll() is None


def test_a_worker_takes_a_dawn_to_discord_and_to_a_phone():
    with (
        https_service() as service,
        Stack(DISCORD_HOSTS=service.host, PUSH_HOSTS=service.host) as stack,
    ):
        ada = Visitor(stack.url).create_game()
        ada.send("webhook", address=service.address("/api/webhooks/123/secret"))
        phone = Browser(service, "phone")
        token = {"X-CSRFToken": ada.http.cookies["csrftoken"]}
        subscription = {"endpoint": phone.endpoint} | phone.keys
        ada.http.post("/push/subscribe", data=subscription, headers=token).raise_for_status()
        ada.send("choose", phase=1, lock="")

        def announced():
            return [sent.body.decode() for sent in service.received if "webhooks" in sent.path]

        wait_until(lambda: "Day 1 has begun." in phone.texts, 90)
        wait_until(lambda: any("Day 1 dawns" in text for text in announced()), 90)
