"""The house rules `first_night_kills` and `last_two_draw_lots`."""

import pytest

from engine import RecordError, replay
from engine.records import play_through, variant_of
from engine.superposition.fairness import redraw
from engine.superposition.moves import Lynch, Modkill
from tests.records import NO_LYNCH, lynch, night, record


def game(*events, **rules):
    return record(*events, size=4, mafia=1, cops=0, format=2, house_rules=rules)


def last_state(played):
    *_, (state, _) = play_through(played)
    return state


def test_night_0_takes_kills_and_protections_only_with_the_rule():
    first = night(kills={"Ada": "Bo"}, protections={"Cy": "Bo"})
    with pytest.raises(RecordError, match="no kills on Night 0"):
        replay(game(first) | {"roles": ["doctor"]})
    step = replay(game(first, first_night_kills=True) | {"roles": ["doctor"]})[1]
    assert step["drawn_kills"] == ["Bo", "Cy", "Dee"]


def test_the_form_warns_of_repeating_the_kill_of_night_0():
    played = game(night(kills={"Ada": "Bo"}), NO_LYNCH, first_night_kills=True)
    (kill,) = variant_of(played).questions(last_state(played), 0)
    assert kill["repeats"] == {"1": 0}


# Cy and Dee go out as townies, and each of the others is the mafia or dead.
TO_THREE = (night(), lynch("Cy", Cy="townie"), night(kills={"Ada": "Bo", "Bo": "Ada", "Dee": "Bo"}))
TO_TWO = (*TO_THREE, lynch("Dee", Dee="townie"), night(kills={"Ada": "Bo", "Bo": "Ada"}))


@pytest.mark.parametrize("is_on", [True, False])
def test_a_day_that_dawns_with_two_is_decided_by_lot(is_on):
    played = game(*TO_TWO, last_two_draw_lots=is_on)
    variant = variant_of(played)
    state = last_state(played)
    assert variant.turn(state).has_vote is not is_on
    assert variant.day_move(state, 0, {}) == (Lynch(None, by_lot=True) if is_on else Lynch(0))
    faults = [each.difference for each in redraw(state, Lynch(0)) if each.difference]
    assert faults == ["the last two draw lots, but the record has a vote"] * is_on


def test_a_day_that_a_modkill_brings_down_to_two_keeps_its_vote():
    played = game(*TO_THREE, last_two_draw_lots=True)
    variant = variant_of(played)
    state = variant.apply(last_state(played), Modkill(3, {3: "townie"})).state
    assert state.worlds.living == [0, 1]
    assert variant.turn(state).has_vote
