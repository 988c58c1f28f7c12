"""The rulings that leave no trace in a count of worlds: forms, news, decoys and the lot."""

import pytest

from engine import replay
from engine.odds import odds
from engine.records import play_through, variant_of
from engine.superposition.moves import Lynch, Night, NoLynch
from engine.superposition.variant import Superposition
from engine.voting import NO_LYNCH as NO_LYNCH_VOTE
from tests.records import NIGHT, NO_LYNCH, lynch, night, record, vector

VARIANT = Superposition()
PARADOX = vector("superposition/paradox.json")["record"]
FAY = 5


def state_after(played, events=None):
    return list(play_through(played | {"events": played["events"][:events]}))[-1][0]


def asked(state, seat):
    return [choice["key"] for choice in VARIANT.form(state, seat)]


def news_of(played):
    before = state_after(played, -1)
    move = VARIANT.read_move(played["events"][-1], before.setup.roster)
    return VARIANT.news(before, VARIANT.apply(before, move))


@pytest.mark.parametrize(
    ("part", "whole", "text"),
    [
        (0, 7, "0%"),
        (7, 7, "100%"),
        (1, 4, "25%"),
        (1, 3, "33.3%"),
        (2, 3, "66.7%"),
        (1, 1000, "0.1%"),
        (1, 1001, "<0.1%"),
        (1000, 1001, ">99.9%"),
        (10**400 - 1, 10**400, ">99.9%"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_zero_and_a_hundred_are_shown_only_when_exact(part, whole, text):
    assert odds(part, whole)["text"] == text


def test_night_0_asks_for_no_kill():
    assert asked(state_after(record()), 0) == ["investigate"]
    assert asked(state_after(record(cops=0)), 0) == []


def test_the_form_changes_only_once_its_owner_has_been_told():
    # Cy's flip makes Fay a townie in every world, but she hears that only in the morning.
    dusk = state_after(PARADOX, 2)
    assert dusk.worlds.only_role(FAY) == "townie"
    assert asked(dusk, FAY) == ["kill"]
    assert FAY in VARIANT.apply(dusk, Night()).move.drawn_kills

    next_dusk = VARIANT.apply(state_after(PARADOX, 3), NoLynch()).state
    assert asked(next_dusk, FAY) == []
    assert FAY not in VARIANT.apply(next_dusk, Night()).move.kills


def test_the_form_hides_that_a_player_cannot_be_the_cop():
    found = night(investigations={"Ada": "Bo"}, results={"Ada": "mafia"})
    state = state_after(record(found, lynch("Bo", Bo="townie"), NIGHT, NO_LYNCH))
    assert state.worlds.table.cop[0] == 0
    assert asked(state, 0) == ["kill", "investigate"]


def test_the_form_warns_of_a_repeated_kill():
    state = state_after(record(NIGHT, NO_LYNCH, night(kills={"Ada": "Cy"}), NO_LYNCH))
    assert VARIANT.form(state, 0)[0]["warnings"] == {"2": "your kill on Night 1"}


@pytest.mark.parametrize("result", ["town", "mafia"])
def test_a_decoy_repeats_the_earlier_result(result):
    first = night(investigations={"Ada": "Cy"}, results={"Ada": result})
    events = [first, lynch("Bo", Bo="cop"), night(investigations={"Ada": "Cy"})]
    assert {replay(record(*events, seed=s))[3]["results"]["Ada"] for s in range(30)} == {result}


def test_a_decoy_looks_like_any_other_result():
    event = night(investigations={"Ada": "Bo"}, results={"Ada": "town"})
    real, decoy = ([n for n in news_of(record(event, cops=c)) if n.audience == 0] for c in (1, 0))
    assert real[0] == decoy[0]
    assert real[0].data == {"target": 1, "result": "town"}


def test_the_morning_announces_a_paradox():
    played = PARADOX | {"events": PARADOX["events"][:7]}
    assert [n.data["paradox"] for n in news_of(played) if n.kind == "morning"] == [True]


def test_players_never_hear_cop_odds_or_the_count_of_worlds():
    for item in news_of(record(NIGHT, NO_LYNCH, NIGHT)):
        if item.kind == "odds":
            assert set(item.data) == {"town", "mafia", "dead", "day", "role_key"}
        if item.kind == "morning":
            assert [set(row) for row in item.data["scoreboard"]] == [{"town", "mafia", "dead"}] * 6
        assert (item.kind == "overview") == (item.audience == "mods")


def test_the_scoreboard_has_a_fresh_order():
    event = PARADOX["events"][0]
    boards = {str(news_of(record(event, seed=seed))[1].data["scoreboard"]) for seed in range(20)}
    assert len(boards) > 5


@pytest.mark.parametrize(
    ("events", "fate_after", "due"),
    [
        ([NIGHT, NO_LYNCH] * 2 + [NIGHT], 3, False),
        ([NIGHT, NO_LYNCH] * 3 + [NIGHT], 3, True),
        ([NIGHT, NO_LYNCH] * 3 + [NIGHT], 0, False),
        ([NIGHT, lynch("Ada", Ada="townie"), NIGHT], 1, False),
        ([NIGHT, lynch("Ada", Ada="townie"), NIGHT, NO_LYNCH, NIGHT], 1, True),
        ([NIGHT, {"type": "modkill", "player": "Ada"}, NO_LYNCH, NIGHT], 1, False),
    ],
)
def test_the_lot_falls_after_enough_quiet_days_and_nights(events, fate_after, due):
    played = record(*events, size=12, house_rules={"fate_after": fate_after})
    state = state_after(played)
    expected = Lynch(None, by_lot=True) if due else NoLynch()
    assert VARIANT.day_move(state, None, {}) == expected
    assert VARIANT.day_move(state, NO_LYNCH_VOTE, {}) == expected
    assert VARIANT.day_move(state, 3, {}) == Lynch(3)
    assert news_of(played)[1].data["lot_due"] == due


def test_a_modkilled_player_loses_with_their_side_winning():
    modkill = {"type": "modkill", "player": "Ada", "flips": {"Ada": "townie"}}
    ending = VARIANT.ending(state_after(record(modkill, NIGHT, lynch("Bo", Bo="mafia-1"), mafia=1)))
    assert ending.summary["winner"] == "town"
    assert ending.winners == {2, 3, 4, 5}


@pytest.mark.parametrize("name", ["superposition/paradox.json", "gods/eight.json"])
def test_a_player_who_forfeits_does_not_win(name):
    played = vector(name)["record"]
    variant = variant_of(played)
    *_, (state, _) = play_through(played)
    first, *others = sorted(variant.ending(state).winners)
    assert sorted(variant.ending(state, frozenset({first})).winners) == others
