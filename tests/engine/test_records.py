import copy
import json
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import RecordError, parse_record, replay
from tests.records import NIGHT, NO_LYNCH, lynch, night, record, vector

BO_IS_OUT = [NIGHT, lynch("Bo", Bo="cop")]
ENDED = vector("superposition/paradox.json")["record"]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (record(night(investigations={"Zed": "Bo"})), 'event 1: unknown player "Zed"'),
        (record(NIGHT, lynch("Zed")), 'event 2: unknown player "Zed"'),
        (record(*BO_IS_OUT, night(kills={"Ada": "Bo"})), 'event 3: .*"Bo", who is out'),
        (record(*BO_IS_OUT, night(kills={"Bo": "Ada"})), 'event 3: "Bo" is out'),
        (record(*BO_IS_OUT, NIGHT, lynch("Bo")), 'event 4: "Bo" is out'),
        (record(*BO_IS_OUT, {"type": "modkill", "player": "Bo"}), 'event 3: "Bo" is out'),
        (record(night(investigations={"Bo": "Bo"})), "event 1: .* themselves"),
        (record(night(kills={"Ada": "Bo"})), "event 1: there are no kills on Night 0"),
        (record(NIGHT, NIGHT), "event 2: two nights in a row"),
        (record(NIGHT, NO_LYNCH, NO_LYNCH), "event 3: two days in a row"),
        (record(NO_LYNCH), "event 1: a game starts with Night 0"),
        (record(NIGHT, lynch("Bo", Bo="mafia-3")), 'event 2: no world allows "Bo" to flip'),
        (record(NIGHT, lynch("Bo", Bo="cop"), cops=0), "event 2: no world allows"),
        (record(NIGHT, lynch("Bo", Bo="wizard")), 'event 2: .*"wizard"'),
        (record(NIGHT, lynch("Bo", Cy="cop")), 'event 2: "Cy" has a flip but doesn\'t go out'),
        (record(NIGHT, NO_LYNCH | {"flips": {"Cy": "cop"}}), 'event 2: "Cy" has a flip'),
        (record(night(results={"Bo": "town"})), "event 1: .* investigated nobody"),
        (record(NIGHT, {"type": "lynch", "by_lot": True}), "event 2: no lot is due"),
        (record(NIGHT, {"type": "lynch"}), 'event 2: "player" is missing'),
        (record({"type": "noon"}), 'event 1: unknown type "noon"'),
        (record("night"), "event 1: an event must be an object"),
        (ENDED | {"events": [*ENDED["events"], NIGHT]}, "event 9: the game is already over"),
        (record(format=3), "format 3 is newer"),
        (record(format=True), '"format" must be a whole number'),
        (record(variant="chess"), 'unknown variant "chess"'),
        (record(size=3, mafia=1), "4 to 100 players, not 3"),
        (record(players=[f"P{n}" for n in range(101)]), "101 players, and the limit is 100"),
        (record(players=["Ada", "Bo", "Cy", "Ada", "Eli"]), 'two players are called "Ada"'),
        (record(mafia=3), "fewer than half"),
        (record(mafia=0), "at least 1 mafia"),
        (record(cops=2), "0 or 1 cops"),
        (record() | {"seed": "abc"}, "64 hex digits"),
        (record(house_rules={"dead_cop_see": False}), 'unknown house rule "dead_cop_see"'),
        (record(house_rules={"dead_cops_see": "false"}), "must be true or false"),
        (record(house_rules={"fate_after": -1}), "whole number from 0"),
        ([], "a record must be a JSON object"),
    ],
)
def test_an_invalid_record_names_the_cause(bad, message):
    with pytest.raises(RecordError, match=message):
        replay(bad)


def test_a_result_that_no_world_allows_is_refused_but_a_decoy_may_say_anything():
    first = night(investigations={"Ada": "Cy"}, results={"Ada": "town"})
    again = night(investigations={"Ada": "Cy"}, results={"Ada": "mafia"})
    with pytest.raises(RecordError, match='event 3: no world allows "Ada" to find "Cy" mafia'):
        replay(record(first, NO_LYNCH, again))
    assert replay(record(first, lynch("Bo", Bo="cop"), again))[3]["results"] == {"Ada": "mafia"}


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("Ada"),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@settings(max_examples=400)
@given(st.data())
def test_any_damage_gives_steps_or_one_line(data):
    damaged = copy.deepcopy(ENDED)
    place = damaged
    while True:
        key = data.draw(st.sampled_from(list(place) if type(place) is dict else range(len(place))))
        if not (place[key] and type(place[key]) in (dict, list) and data.draw(st.integers(0, 4))):
            break
        place = place[key]
    place[key] = data.draw(JSON)
    try:
        assert len(replay(damaged)) == len(damaged["events"]) + 1
    except RecordError as error:
        assert len(str(error).splitlines()) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_record_reads_the_same_however_it_was_saved(encoding, line_end):
    saved = record(NIGHT, lynch("Zoë"), players=["Zoë", "李明", "Cy", "Dee", "Eli"])
    text = json.dumps(saved, indent=2, ensure_ascii=False).replace("\n", line_end)
    assert parse_record(text.encode(encoding)) == saved


def test_an_accent_may_be_one_character_or_two():
    event = lynch(unicodedata.normalize("NFD", "Zoë"))
    assert "Zoë" in replay(record(NIGHT, event, players=["Zoë", *"BCDE"]))[2]["flips"]


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b" " * 5_000_001, "at most 5 MB"),
        (b"", "empty"),
        (b'{"format": 1,\n', "line 2"),
        (b'{"mafia": 1, "mafia": 2}', '"mafia" appears twice'),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 10_000, "number too long"),
        (b'{"players": ["Zo\xeb"]}', "save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_names_the_cause(raw, message):
    with pytest.raises(RecordError, match=message):
        parse_record(raw)


def test_replay_leaves_its_record_alone():
    given_record = record(NIGHT, NO_LYNCH, night(kills={"Ada": "Bo"}))
    before = copy.deepcopy(given_record)
    replay(given_record)
    assert given_record == before


def test_the_engine_and_the_vote_reader_need_no_django():
    code = "import sys, engine, games.markup; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
