"""Events in pages, and who keeps a stream. `tests/test_event_stream.py` has the real server."""

import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator

from games import limits
from games.accounts.leaving import ban, delete_account
from games.accounts.tokens import revoke
from games.actions.seats.replace import give_seat
from games.actions.update import updating
from games.api import streams
from games.models import Event, Game
from quantum_mafia.asgi import application
from tests.callers import Caller
from tests.playing import Party


def read_all(caller, **query):
    items = []
    while True:
        page = caller.get("events", **query).json()
        items += page["items"]
        if page["next"] is None:
            return items, page["cursor"]
        query["after"] = page["next"]


def places(items):
    return [(item["audience"], item["number"]) for item in items]


@pytest.mark.parametrize("variant", ["superposition", "gods"])
def test_pages_hold_each_of_a_callers_events_once_and_in_order(clock, variant):
    party = Party(mod=True, variant=variant).to_day().play_to_the_end(clock)
    events = Event.objects.filter(game=party.game).order_by("pk")
    public = events.filter(audience="everyone")
    for person, own in (
        (None, events.none()),
        (party["Ada"], events.filter(seat=party["Ada"].seat)),
        (party.mod, events.filter(audience="mods")),
    ):
        caller = Caller(party, person)
        items, cursor = read_all(caller, limit=17)
        assert places(items) == list((public | own).values_list("audience", "number"))
        assert read_all(caller, after=cursor) == ([], cursor)


def test_a_bad_cursor_is_refused(clock):
    caller = Caller(Party().to_day())
    assert caller.get("events", after="yesterday").json()["code"] == "invalid"
    assert caller.get("events", after="99999.0.0").json()["code"] == "stale"


def test_a_replacement_reads_the_seats_news_but_not_the_old_players_notices(clock):
    party = Party().to_day()
    zed = party.stranger("Zed")
    caller = Caller(party, zed)
    _, cursor = read_all(caller)
    with updating(party.game.pk) as update:
        give_seat(update, update.seats[0], zed.user, "Zed")
    items, _ = read_all(caller, after=cursor)
    assert "welcome" in [item["news"]["kind"] for item in items if item["news"]]
    assert [item["notice"]["topic"] for item in items if item["notice"]] == ["seat_given"]


def test_a_cursor_from_an_earlier_seat_skips_nothing_of_a_new_one(clock):
    party = Party()
    bo = party["Bo"]
    caller = Caller(party, bo)
    with updating(party.game.pk) as update:
        update.refresh(update.seat_held_by(bo.user.pk))
    _, cursor = read_all(caller)
    bo.do("leave")
    clock.move(seconds=5)
    bo.do("join", name="Bo")
    party.start()
    assert ("seat", 1) in places(read_all(caller, after=cursor)[0])


class Stream(ApplicationCommunicator):
    def __init__(self, caller):
        headers = {"host": "localhost"} | caller.headers
        scope = {"type": "http", "method": "GET", "path": caller.url("events/stream")}
        scope["headers"] = [(key.lower().encode(), text.encode()) for key, text in headers.items()]
        super().__init__(application, scope)

    async def open(self):
        await self.send_input({"type": "http.request"})
        start = await self.receive_output(10)
        await self.text()
        return start

    async def text(self):
        return (await self.receive_output(10)).get("body", b"").decode()

    async def leave(self):
        await self.send_input({"type": "http.disconnect"})
        await self.wait(10)


def replace(user):
    with updating(Game.objects.get().pk) as update:
        give_seat(update, update.seat_held_by(user.pk), None)


def revoke_all(user):
    revoke(user.api_tokens.all())


@pytest.mark.parametrize(
    ("lose", "code"),
    [
        (replace, "not_seated"),
        (ban, "no_token"),
        (delete_account, "no_token"),
        (revoke_all, "no_token"),
    ],
)
def test_a_stream_ends_with_its_right(clock, monkeypatch, lose, code):
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 3600)  # so only a frame can wake it
    party = Party().to_day()
    ada = party["Ada"].user
    caller = Caller(party, party["Ada"])

    @async_to_sync
    async def last_words():
        stream = Stream(caller)
        await stream.open()
        await sync_to_async(party["Bo"].post)("Hello")
        assert "Hello" in await stream.text()
        await sync_to_async(lose)(ada)
        text = await stream.text()
        await stream.wait(10)
        return text

    assert json.loads(last_words().removeprefix("event: closed\ndata: "))["code"] == code


def test_an_idle_stream_is_kept_alive_and_finds_what_no_frame_told_of(clock, monkeypatch):
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", 0.05)
    monkeypatch.setattr("games.delivery.bursts.publish", lambda *_, **__: None)
    party = Party().to_day()
    caller = Caller(party)

    @async_to_sync
    async def listen():
        stream = Stream(caller)
        await stream.open()
        assert await stream.text() == ": keep-alive\n\n"
        await sync_to_async(party["Bo"].post)("Hello")
        for _ in range(200):
            if "Hello" in (text := await stream.text()):
                break
        await stream.leave()
        return text

    assert "Hello" in listen()


def test_streams_have_the_sockets_limit(clock, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_USER", 1)
    party = Party().to_day()
    caller = Caller(party, party["Ada"])

    @async_to_sync
    async def starts():
        first, second, third = (Stream(caller) for _ in range(3))
        found = [await first.open(), await second.open()]
        await first.leave()
        found.append(await third.open())
        await third.leave()
        return found

    found = starts()
    assert [start["status"] for start in found] == [200, 429, 200]
    assert b"retry-after" in dict(found[1]["headers"])
