import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.conf import settings

from games import limits
from games.models import ReadMark
from ops.texts import whole
from quantum_mafia.asgi import application
from tests.openings import first_day
from tests.playing import Party


def socket_of(person, origin="http://localhost:8000", host="localhost:8000"):
    cookie = person.client.cookies.get(settings.SESSION_COOKIE_NAME)
    headers = {"host": host, "origin": origin, "cookie": cookie and f"{cookie.key}={cookie.value}"}
    sent = [(name.encode(), value.encode()) for name, value in headers.items() if value]
    return WebsocketCommunicator(application, person.party.url + "socket", sent)


@async_to_sync
async def is_accepted(socket):
    accepted, _ = await socket.connect(10)
    await socket.disconnect()
    return accepted


@async_to_sync
async def heard(people, *actions):
    """For each person, what their socket gets while the actions happen."""
    sockets = [socket_of(person) for person in people]
    frames = [[] for _ in people]
    for socket in sockets:
        assert (await socket.connect(10))[0]
    for action in actions:
        await sync_to_async(action)()
    for socket, got in zip(sockets, frames, strict=True):
        await socket.send_to("ping")
        # The answer to the heartbeat comes last, or soon before the last.
        while not got or not await socket.receive_nothing(0.3):
            message = await socket.receive_output(10)
            got.append(json.loads(message["text"]) if "text" in message else message["code"])
        await socket.disconnect()
    return frames


@pytest.mark.parametrize(
    ("origin", "host", "accepted"),
    [
        ("http://localhost:8000", "localhost:8000", True),
        ("http://localhost:9000", "localhost:8000", False),
        ("https://other.example", "localhost:8000", False),
        ("http://other.example", "other.example", False),
        ("null", "localhost:8000", False),
        ("", "localhost:8000", False),
    ],
)
def test_a_socket_checks_its_origin(clock, origin, host, accepted):
    assert is_accepted(socket_of(Party(people=1)["Ada"], origin, host)) == accepted


def test_a_private_games_socket_checks_the_sign_in(clock):
    party = Party(people=1, access="invitation")
    assert not is_accepted(socket_of(party.stranger()))
    assert not is_accepted(socket_of(party.stranger("Zed")))
    stolen = socket_of(party["Ada"])
    assert is_accepted(socket_of(party["Ada"]))
    party["Ada"].client.post("/sign-out/")
    assert not is_accepted(stolen)


def test_a_vote_reaches_everyone_drawn_and_numbered(clock):
    party = first_day()
    before = party.game.last_event
    panels = party.stranger().get("catch-up").json()["panels"]
    for frames in heard([party["Bo"], party.stranger()], lambda: party["Ada"].vote("Cy")):
        (frame,) = [frame for frame in frames if "posts" in frame]
        assert (frame["after"], frame["cursors"]) == (before, {"everyone": party.game.last_event})
        assert "vote: Cy" in frame["posts"][0]["html"]
        assert "3 more to vote out" in whole(frame, panels)["panels"]["count"]


def test_a_private_frame_goes_to_its_seat_alone_and_holds_only_a_number(clock):
    party = Party().start()
    people = [party["Ada"], party["Bo"], party.stranger()]
    ada, bo, passer_by = heard(people, lambda: party["Ada"].choose(lock=False, investigate="Cy"))
    public = {"everyone": party.game.last_event}
    assert {"cursors": {"seat": party["Ada"].seat.last_event}} in ada
    assert bo == [{"cursors": public | {"seat": party["Bo"].seat.last_event}}]
    assert passer_by == [{"cursors": public}]


def test_a_replaced_players_open_socket_stops_carrying_the_seat(clock):
    party = first_day(mod=True)
    party.mod.order("open-seat", about="Ada")
    (frames,) = heard(
        [party["Ada"]],
        lambda: party.mod.order("replace", about="Ada"),
        lambda: party.mod.order("message", about="Quark", text="Welcome"),
    )
    assert {"refresh": True} in frames
    assert all("seat" not in frame.get("cursors", ()) for frame in frames)


def test_replacing_the_link_closes_the_sockets_that_came_by_it(clock):
    party = Party(people=1, access="invitation")
    host, watcher = heard(
        [party.host, party.stranger().arrive()], lambda: party.host.do("new-link")
    )
    assert watcher == [4403]
    assert 4403 not in host


def test_one_socket_too_many_is_told_so(clock, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_USER", 2)
    ada = Party(people=1)["Ada"]
    assert [frames[0] == 4429 for frames in heard([ada] * 3)] == [False, False, True]
    assert is_accepted(socket_of(ada))


def test_a_shared_frame_holds_nothing_of_whoever_caused_it(clock):
    party = Party(people=2)
    cy = party.stranger()
    (frames,) = heard([party.stranger()], lambda: cy.do("join", name="Cy"))
    (frame,) = [frame for frame in frames if "posts" in frame]
    assert "Cy" in frame["panels"]["lobby_seats"]
    assert not frame["refresh"]
    assert "csrfmiddlewaretoken" not in json.dumps(frame)


def test_only_a_page_that_is_level_may_leave_out_the_shared_panels(clock):
    party = first_day()
    level = party.game.last_event

    def panels(person, everyone):
        return set(person.get("catch-up", only="own", everyone=everyone).json()["panels"])

    assert panels(party["Ada"], level - 1) - panels(party["Ada"], level) == {
        "board",
        "count",
        "headline",
        "leader",
        "pointing",
    }


@async_to_sync
async def answers(person, *messages):
    socket = socket_of(person)
    assert (await socket.connect(10))[0]
    for message in (*messages, "ping"):
        await socket.send_to(message)
    got = []
    while "cursors" not in (answer := await socket.receive_json_from(10)):
        got.append(answer)
    await socket.disconnect()
    return got


def test_marks_by_socket_move_on_as_far_as_the_thread_goes_and_never_back(clock):
    party = first_day()
    last = party.game.last_post
    stored = ReadMark.objects.values_list("user", "post", "moment")
    ada = party["Ada"]
    too_soon = '{"post": 2}'
    assert answers(ada, '{"post": 1, "moment": 5}', too_soon) == [
        {"marked": {"post": 1, "moment": 5}}
    ]
    assert stored.get() == (ada.user.pk, 1, 5)
    answers(ada, '{"post": 999999999}')
    assert stored.get() == (ada.user.pk, last, 5)
    answers(ada, '{"moment": 999999999}')
    assert stored.get() == (ada.user.pk, last, last * 1000 + 999)


def test_marks_that_are_unreadable_or_nobodys_leave_the_socket_open(clock):
    party = first_day()
    for sent in ("{", '{"post": "x"}', '{"post": 1e99}', '{"moment": -1}'):
        assert answers(party["Ada"], sent) == []
    assert answers(party.stranger(), '{"post": 1}') == []
    assert not ReadMark.objects.exists()
