import json
import re
from html import unescape

import pytest

from games.delivery.frames import table_group
from games.delivery.texts import as_json
from games.models import StoredReplay
from ops.texts import patched
from tests.playing import Party


def tally(party):
    page = party.stranger().page("screen/")
    return json.loads(unescape(re.search(r'data-tally="([^"]*)"', page)[1]))


@pytest.fixture
def frames(monkeypatch):
    sent = []
    monkeypatch.setattr("games.delivery.bursts.publish", lambda drawn, recheck: sent.extend(drawn))
    return sent


def last_public(frames, party):
    return json.loads(
        [text for group, text in frames if group == table_group(party.game.pk, "en")][-1]
    )


def test_a_private_night_shows_how_many_have_locked_in_and_not_who(clock, frames):
    party = Party().start()
    party["Bo"].choose(lock=False, investigate="Ada")
    party["Cy"].choose(investigate="Ada")
    expected = {"wagons": [], "points": [], "done": 1, "of": 6, "awaited": None}
    assert tally(party) == expected
    frame = last_public(frames, party)
    assert (frame["tally"], frame["refresh"]) == (expected, False)


def test_confirming_and_appointing_name_who_is_awaited(clock):
    party = Party(size=8, people=3, variant="gods")
    party.host.do("add-bots")
    party.host.do("start")
    party["Bo"].do("confirm")
    assert tally(party)["awaited"] == [0, 2]
    for person in party.people:
        person.do("confirm")
    party.finish_forms()
    assert tally(party)["awaited"] == [3, 4, 5, 6, 7]


def test_a_vote_reaches_the_arena_in_its_frame(clock, frames):
    party = Party().to_day()
    before = as_json(tally(party))
    party["Bo"].vote("Cy")
    frame = last_public(frames, party)
    after = json.loads(patched(before, frame["patches"]["tally"]))
    assert after["wagons"] == [{"candidate": 2, "voters": [1], "needed": 3}]
    assert not frame["refresh"]


def test_a_screen_with_no_invitation_asks_for_the_code(clock):
    response = Party(access="invitation").stranger().get("screen/")
    assert response.status_code == 404
    assert "Room code" in response.content.decode()


@pytest.mark.parametrize("is_link_replaced", [False, True])
def test_the_screen_tells_the_story_and_follows_to_the_next_game(clock, is_link_replaced):
    party = Party(size=5, mafia=1, access="invitation")
    tv = party.stranger().arrive()
    party.start().play_to_the_end(clock)
    assert "data-awaits-story" in tv.page("screen/")
    assert not StoredReplay.objects.exists()
    assert tv.get("catch-up", only="story").json() == {"ready": True}
    page = tv.page("screen/")
    assert "was voted out on Day 1" in page
    assert "The turning point" in page
    assert "data-awaits-story" not in page
    old = party.url
    party.url = party.host.do("play-again")["go"]
    if is_link_replaced:
        party.host.do("new-link")
    page = tv.client.get(f"{old}screen/").content.decode()
    assert ("data-next-game" in page) != is_link_replaced
    arrived = tv.client.get(f"{old}screen/next/", follow=True)
    assert arrived.status_code == (404 if is_link_replaced else 200)
