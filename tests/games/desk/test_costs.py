"""What a large game's desk costs, in bytes and in rows read."""

import json
import re

import pytest
from django.db.models.signals import post_init

from games.desk.reads.steps import steps_of
from games.models import Event
from tests.games.desk.test_outbox import end_phase, new_game, tick
from tests.playing import SCRIPTED
from tests.rosters import RosterGame

pytestmark = pytest.mark.usefixtures("clock")


def names(count):
    return [f"Player {number:03}" for number in range(count)]


def state_of(party):
    return json.loads(re.search(r'id="live"[^>]*>(.*?)</script>', party.mod.page("run/"))[1])


def catch_up(party, state, path="run/catch-up"):
    return party.mod.client.get(party.url + path, state["cursors"] | {"drawn": state["drawn"]})


@pytest.mark.parametrize(
    ("variant", "mode", "paths"),
    [
        ("superposition", "mod_run", ["run/", "dashboard/"]),
        ("gods", "mod_run", ["run/"]),  # its dashboard's table has each player in each realm
        ("gods", "one_device", [""]),
        ("superposition", "one_device", [""]),
    ],
)
def test_each_further_player_adds_as_much_to_a_page(variant, mode, paths):
    sizes = []
    for count in (18, 24, 30):
        party = RosterGame(mode, names(count), variant)
        sizes.append([])
        for _ in range(3):
            sizes[-1] += [len(party.host.page(path)) for path in paths]
            end_phase(party)
    for few, more, most in zip(*sizes, strict=True):
        assert most - more <= 1.1 * (more - few) + 500


def test_with_no_script_a_large_grid_can_have_every_name():
    party = new_game(names=names(16))
    assert "?menus=full" in party.mod.page("run/")
    assert ">Player 015</option>" not in party.mod.page("run/")
    assert party.mod.page("run/?menus=full").count(">Player 015</option>") >= 15


@pytest.mark.parametrize(("variant", "most"), [("superposition", 100), ("gods", 30)])
def test_a_copy_in_the_largest_game_sends_under_ten_kilobytes(variant, most):
    party = new_game(variant, names(most))
    state = state_of(party)
    text = party.mod.get("run/outbox/texts/1-7/bbcode")
    ticked = party.mod.client.post(party.url + "run/outbox/tick", {"key": "1-7"}, headers=SCRIPTED)
    caught_up = catch_up(party, state)
    assert caught_up.json()["ticks"] == [{"letter": "1-7", "is_sent": True}]
    assert sum(len(answer.content) for answer in (text, ticked, caught_up)) < 10_000


def test_a_tick_reads_no_more_news_as_the_game_goes_on():
    party = new_game(names=names(16))
    read = []

    def note(instance, **_):
        read.append(instance)

    end_phase(party)
    counts = []
    for _ in range(2):
        for _ in range(4):
            end_phase(party)
        key = steps_of(party.loaded)[-1].letters[-1].key
        post_init.connect(note, Event)
        tick(party, key)
        post_init.disconnect(note, Event)
        assert party.game.sent_marks.filter(key=key).exists()
        counts.append(len(read) - sum(counts))
    assert max(counts) < 10  # each night tells every seat something


@pytest.mark.parametrize("path", ["run/catch-up", "run/outbox/1/catch-up"])
@pytest.mark.parametrize(
    "change",
    [
        end_phase,
        lambda party: tick(party, "1"),
        lambda party: party.mod.do("run/enter", phase=party.phase.index, text="Ada: eh?"),
        lambda party: party.mod.do("run/enter", phase=party.phase.index, text="Ada: check Cy"),
    ],
)
def test_the_desk_is_drawn_again_after_anything_but_a_tick(change, path):
    party = new_game()
    state = state_of(party)
    tick(party, "1-0")
    assert catch_up(party, state, path).json()["panels"] == {}
    change(party)
    answer = catch_up(party, state, path).json()
    assert "ticks" not in answer
    assert "letter sent" in answer["panels"].get("outbox", answer["panels"].get("outbox_step"))
