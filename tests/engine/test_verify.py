import copy
from collections import Counter

import pytest

from engine import RecordError, replay, verify
from engine.bidi import isolated
from engine.contract.review import step_label
from engine.draws import commitment
from engine.records import check_draws, play_through, variant_of
from tests.engine.fair_games import fair_game
from tests.records import NAMES, NIGHT, lynch, night, record, vector

ROLES = ["townie", "cop", "mafia-1", "mafia-2"]


@pytest.mark.parametrize("seed", range(8))
def test_any_changed_flip_is_named_whatever_it_does_to_the_rest(seed):
    fair = fair_game(seed)
    assert verify(fair) is None
    flips = [(n, name) for n, event in enumerate(fair["events"]) for name in event["flips"]]
    assert flips
    for number, name in flips:
        gives = fair["events"][number]["flips"][name]
        for role in set(ROLES) - {gives}:
            changed = copy.deepcopy(fair)
            changed["events"][number]["flips"][name] = role
            found = verify(changed)
            assert found.startswith(f"event {number + 1} (")
            assert found.endswith(f'the flip of "{name}" is {role}, but the seed gives {gives}')


def test_the_draws_are_counted_by_kind():
    events = [night(investigations={"Ada": "Bo", "Bo": "Cy"}), lynch("Fay"), NIGHT]
    played = record(*events, commitment=commitment(bytes(32)))
    steps = replay(played)
    verdict = check_draws(played)
    kills = len(steps[3]["drawn_kills"])
    flips = sum(len(step["flips"]) for step in steps)
    assert verdict.draws == Counter({"result": 2, "flip": flips, "missing kill": kills})
    assert verdict.headline == f"Verified: the seed and {2 + flips + kills} draws."


def test_a_game_with_no_draws_says_that_only_its_seed_was_checked():
    played = vector("gods/eight.json")["record"]
    verdict = check_draws(played | {"commitment": commitment(bytes.fromhex(played["seed"]))})
    assert (verdict.difference, verdict.headline) == (None, "Verified: the seed only.")
    assert "no draws" in verdict.findings


@pytest.mark.parametrize(
    ("event", "message"),
    [({"type": "picnic"}, "unknown type"), (lynch("Ada"), "the game is already over")],
)
def test_a_bad_event_after_fair_ones_is_still_invalid(event, message):
    fair = fair_game(0)
    with pytest.raises(RecordError, match=f"event {len(fair['events']) + 1}: {message}"):
        verify(fair | {"events": [*fair["events"], event]})


def test_an_impossible_record_with_no_commitment_is_invalid():
    with pytest.raises(RecordError, match="event 2: no world allows"):
        verify(record(NIGHT, lynch("Ada", Ada="mafia-3")))


@pytest.mark.parametrize(
    "played",
    [
        vector("superposition/modkill.json")["record"],
        vector("gods/eight.json")["record"]
        | {"events": [*({"type": "modkill", "player": n} for n in NAMES[:2]), {"type": "day"}]},
    ],
    ids=["superposition", "gods"],
)
def test_no_two_steps_have_one_label(played):
    variant = variant_of(played)
    steps = variant.review(list(play_through(played)))["steps"]
    labels = [step_label(step, played["players"]) for step in steps]
    assert len(set(labels)) == len(labels)
    assert any(label.startswith("Modkill of") for label in labels)
    headings = [line for line in variant.transcript(replay(played)) if line.startswith("==")]
    assert headings == [f"== {label} ==" for label in labels]


def test_only_a_name_that_would_reorder_its_sentence_is_isolated():
    assert isolated("Иван") == "Иван"
    assert isolated("דנה") == "\u2068דנה\u2069"
    assert isolated("a\u2069\u202eb") == "\u2068ab\u2069"
