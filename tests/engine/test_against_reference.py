import json
from itertools import combinations
from math import perm

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import replay
from engine.records import play_through, variant_of
from tests.engine.reference import Reference
from tests.records import NAMES, NO_LYNCH, VECTORS, assert_steps_match, night, record, vector

FURTHER = ("doctor", "hunter", "cupid")
MOST_WORLDS = 2600  # the reference takes its time over each
SET_UPS = [
    (size, mafia, cops, further)
    for size in range(4, 9)
    for mafia in range(1, (size + 1) // 2)
    for cops in (0, 1)
    for count in range(len(FURTHER) + 1)
    for further in combinations(FURTHER, count)
    if 0 < perm(size, mafia + cops + count) <= MOST_WORLDS
]


def random_night(game, number, protected_before, rng):
    def targets(chance, barred=None):
        chosen = {}
        for name in game.living:
            options = [o for o in game.living if o not in (name, (barred or {}).get(name))]
            if options and rng.random() < chance:
                chosen[name] = rng.choice(options)
        return chosen

    has_kills = number or game.rules["first_night_kills"]
    event = night(kills=targets(1) if has_kills else {})
    if "cop" in game.town_roles:
        event["investigations"] = targets(0.8)
    if "doctor" in game.town_roles and has_kills:
        event["protections"] = targets(0.8, barred=protected_before)
    if "hunter" in game.town_roles:
        event["marks"] = targets(0.5)
    if "cupid" in game.town_roles and not number:
        choosers = [name for name in game.living if rng.random() < 0.9]
        event["lovers"] = {name: rng.sample(game.living, 2) for name in choosers}
    return event


@st.composite
def games(draw):
    """A record with every outcome imposed, and the steps that the reference saw."""
    rng = draw(st.randoms(use_true_random=True))
    size, mafia, cops, further = rng.choice(SET_UPS)
    names = NAMES[:size]
    rules = {"dead_cops_see": draw(st.booleans()), "lynch_proves_alive": draw(st.booleans())}
    rules["first_night_kills"] = draw(st.booleans())
    game = Reference(names, mafia, cops, rules, further)
    events = []
    steps = [game.step({})]
    phases = 0
    protected = {}

    def pick(_name, possible):
        return rng.choice(possible)

    while not game.winner() and phases < 20:
        if rng.random() < 0.07:
            event = {"type": "modkill", "player": rng.choice(game.living)}
            step = game.modkill(event["player"], pick)
            phases -= 1
        elif phases % 2 == 0:
            event = random_night(game, phases // 2, protected, rng)
            protected = event.get("protections", {})
            step = game.night(event, pick, pick)
            event["results"] = step["results"]
        elif rng.random() < 0.25:
            event = NO_LYNCH
            step = game.step({})
        else:
            event = {"type": "lynch", "player": rng.choice(game.living)}
            step = game.lynch(event["player"], pick)
        phases += 1
        events.append(event | {"flips": step["flips"]})
        steps.append(step)
    played = record(*events, players=names, mafia=mafia, cops=cops, house_rules=rules)
    return played | (
        {"format": 2, "roles": list(further)} if further or rules["first_night_kills"] else {}
    ), steps


def reference_for(played, kind=Reference):
    sizes = (played["players"], played["mafia"], played["cops"])
    return kind(*sizes, played["house_rules"], played.get("roles", ()))


def reference_steps(game, played):
    yield game.step({})
    for event in played["events"]:
        as_flipped = imposed(event.get("flips", {}))
        match event["type"]:
            case "night":
                yield game.night(event, imposed(event["results"]), as_flipped)
            case "lynch":
                yield game.lynch(event["player"], as_flipped)
            case "modkill":
                yield game.modkill(event["player"], as_flipped)
            case "no_lynch":
                yield game.step({})


def imposed(outcomes):
    """A vector leaves out decoys, for which any result will do."""
    return lambda name, possible: outcomes.get(name, possible[0])


def is_small(played):
    dealt = played.get("mafia", 0) + played.get("cops", 0) + len(played.get("roles", ()))
    return "roles" in played and perm(len(played["players"]), dealt) <= 10 * MOST_WORLDS


SMALL_VECTORS = sorted(
    name
    for path in VECTORS.glob("roles/*.json")
    if is_small(vector(name := f"roles/{path.name}")["record"])
)


@pytest.mark.parametrize("name", SMALL_VECTORS)
def test_the_reference_gives_the_known_steps(name):
    known = vector(name)
    played = known["record"]
    assert_steps_match(list(reference_steps(reference_for(played), played)), known["steps"])


@settings(max_examples=300)
@given(games())
def test_cohorts_agree_with_listing_every_world(game):
    played, expected = game
    assert_steps_match(replay(played), expected)


@settings(max_examples=40)
@given(games())
def test_a_stored_state_loads_as_it_was(game):
    played, _ = game
    variant = variant_of(played)
    for state, _ in play_through(played):
        stored = json.loads(json.dumps(variant.dump(state)))
        loaded = variant.load(played, stored)
        assert variant.dump(loaded) == stored
        assert variant.step(loaded, None) == variant.step(state, None)
        assert variant.load(played, stored | {"version": 0}) is None
