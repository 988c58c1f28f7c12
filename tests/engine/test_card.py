"""What a card makes of all that its seat has been told."""

import pytest

from engine.contract import News, SeatView
from engine.odds import odds
from engine.superposition.card import card

ME, BO, CY, DEE = range(4)


def morning(day, mafia=1, role=None):
    row = {"town": odds(4 - mafia, 4), "mafia": odds(mafia, 4), "dead": odds(0, 4)}
    return News(ME, "odds", row | {"day": day, "role_key": role})


def found(target, result):
    return News(ME, "result", {"target": target, "result": result})


def named(target):
    return News(ME, "choices", {"made": [{"key": "kill", "target": target}]})


def card_of(*news, **public):
    return card(SeatView(ME, range(4), [morning(0), *news], **public))


def reasons(last=None, **public):
    nights = [found(BO, "town"), morning(1), found(CY, "mafia"), morning(2), found(DEE, "town")]
    shown = card_of(*nights, last or morning(3), **public)
    assert [result["day"] for result in shown["results"]] == [1, 2, 3]
    return [result["moot"] for result in shown["results"]]


def test_results_matter_while_the_seat_may_be_the_cop():
    assert reasons() == [None] * 3
    assert reasons(morning(3, mafia=0, role="cop")) == [None] * 3
    assert reasons(flipped={ME: "cop"}) == [None] * 3
    assert reasons(flipped={CY: "mafia-2"}) == [None, "target_flipped", None]


@pytest.mark.parametrize(
    "known",
    [
        {"last": morning(3, mafia=4)},
        {"last": morning(3, mafia=0, role="townie")},
        {"flipped": {BO: "cop"}},
        {"flipped": {ME: "townie"}},
    ],
)
def test_no_result_matters_to_one_who_is_not_the_cop(known):
    assert reasons(**known) == ["not_the_cop"] * 3


def test_a_flip_that_contradicts_a_result_spares_only_what_a_dead_cop_saw_while_alive():
    flipped = {CY: "townie"}
    assert reasons(flipped=flipped) == ["disproved", "target_flipped", "disproved"]
    blind = {"dead_cops_see": False}
    assert reasons(flipped=flipped, house_rules=blind) == [None, "target_flipped", "disproved"]


def test_victims_are_those_named_or_drawn_while_the_seat_may_be_mafia():
    nights = [named(BO), named(None), News(ME, "drawn_kill", {"target": CY}), named(BO)]
    assert card_of(*nights, morning(4))["victims"] == [BO, CY]
    assert card_of(*nights, morning(4, mafia=0))["victims"] == []
