import copy
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import replay, verify
from engine.contract import Preset
from engine.draws import Draws, commitment
from engine.records import play_through
from engine.simulation import Experiment, play_games
from engine.superposition.browse import claims_about, suppose, worlds_from
from engine.superposition.reasons import sentence
from engine.superposition.review import review
from tests.engine.test_against_reference import games
from tests.records import NO_LYNCH, lynch, night, record

SEED = bytes(range(32))


def reviewed(played):
    return review(list(play_through(played)))


def test_the_worked_example_on_the_rules_page():
    played = record(
        night(investigations={"Ada": "Bo"}, results={"Ada": "town"}),
        lynch("Dee", Dee="townie"),
        night(kills={"Ada": "Cy", "Bo": "Cy", "Cy": "Ada"}),
        lynch("Cy", Cy="mafia-1", Ada="cop"),
        size=4,
        mafia=1,
    )
    steps = replay(played)
    assert [step["worlds"] for step in steps] == ["12", "11", "5", "5", "1"]
    assert (steps[1]["players"]["Bo"]["mafia"], steps[3]["players"]["Cy"]["dead"]) == ("2", "3")
    assert steps[-1]["winner"] == "town"
    deaths = reviewed(played)["deaths"]
    assert [death["how"] for death in deaths] == ["lynched", "lynched", "killed"]
    (killer,) = deaths[-1]["killers"]
    assert sentence(killer, played["players"]) == "Cy chose to kill Ada on Night 1."
    day_2 = {"kind": "day", "number": 2}
    assert deaths[-1]["doomed_by"] == {"what": "flip", "phase": day_2, "seat": 2, "role": "mafia-1"}


def test_every_killer_is_named_until_the_true_one_is_known():
    names = [f"P{number}" for number in range(9)]
    # The cop's flip leaves P0 no world to be the killer in, as P1 found them town.
    first = night(investigations={"P1": "P0"}, results={"P1": "town"})
    events = (first, lynch("P1", P1="cop"), night(kills=dict.fromkeys(names[2:], "P0")))
    death = reviewed(record(*events, players=names, mafia=1))["deaths"][-1]
    assert {killer["chooser"] for killer in death["killers"]} == set(range(2, 9))

    told = reviewed(record(*events, lynch("P5", P5="mafia-1"), players=names, mafia=1))
    (flip,) = told["steps"][3]["flips"]
    assert [killer["chooser"] for killer in flip["killers"]] == [5]
    assert (told["deaths"][1], flip["seemed"]) == (flip, death["killers"])


@settings(max_examples=120)
@given(games())
def test_every_account_is_true(game):
    played, expected = game
    told = reviewed(played)
    names = played["players"]
    nights = [event for event in played["events"] if event["type"] == "night"]
    for before, after, step in zip(expected, expected[1:], told["steps"][1:], strict=False):
        actions = [*step["kills"], *step["results"], *step["flips"]]
        if step["proof"]:
            actions.append(step["proof"])
        removed = sum(action["removed"] for action in actions)
        assert removed == int(before["worlds"]) - int(after["worlds"])
        for name, counts in after["players"].items():
            was_open = 0 < int(before["players"][name]["mafia"]) < int(before["worlds"])
            if (
                was_open
                and counts["mafia"] in ("0", after["worlds"])
                and name not in after["flips"]
            ):
                side = "town" if counts["mafia"] == "0" else "mafia"
                settled = {
                    names[each["seat"]]: each for each in step["certainties"] if "side" in each
                }
                assert settled[name]["side"] == side
                by_choices = settled[name]["action"]["what"] in ("kills", "results")
                assert bool(settled[name]["blamed"]) == by_choices
    for death in told["deaths"]:
        assert bool(death["killers"]) == (death["how"] == "killed")
        for kill in (each for each in death["killers"] if not each["role"]):
            named = nights[kill["phase"]["number"]]["kills"][names[kill["chooser"]]]
            assert named == names[kill["victim"]] == names[death["seat"]]


@settings(max_examples=60)
@given(games(), st.data())
def test_paging_lists_each_world_once_and_supposing_filters_them(game, data):
    trail = list(play_through(game[0]))
    worlds = data.draw(st.sampled_from(trail))[0].worlds
    total = worlds.table.worlds
    listed = []
    for first in range(0, total + 97, 97):
        listed += worlds_from(worlds, first, 97)
    assert len({tuple(roles.items()) for roles, _ in listed}) == len(listed) == total

    seat = data.draw(st.integers(0, worlds.players - 1))
    claim = data.draw(st.sampled_from(claims_about(worlds.roles)))

    def holds(roles, dead):
        is_mafia = "mafia" in roles.get(seat, "")
        is_dead = seat in dead or seat in worlds.flipped
        facts = {"mafia": is_mafia, "town": not is_mafia, "dead": is_dead, "alive": not is_dead}
        return facts.get(claim, roles.get(seat) == claim)

    kept = [world for world in listed if holds(*world)]
    table = suppose(worlds, seat, claim).table
    assert table.worlds == len(kept)
    for other in range(worlds.players):
        assert table.mafia[other] == sum("mafia" in roles.get(other, "") for roles, _ in kept)
    supposed = list(worlds_from(suppose(worlds, seat, claim), 0, len(kept)))
    assert sorted(map(str, supposed)) == sorted(map(str, kept))


def fair_record():
    by_lot = {"type": "lynch", "by_lot": True}
    events = [night(investigations={"Ada": "Bo"}), NO_LYNCH, night(kills={"Ada": "Bo"}), by_lot]
    played = record(size=8, house_rules={"fate_after": 1}) | {"seed": SEED.hex(), "events": events}
    return played | {"events": replay(played)[1:], "commitment": commitment(SEED)}


def test_the_known_answers_in_the_docs():
    assert commitment(SEED) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"
    draws = [(1, "result", 0, 1320), (2, "flip", 5, 11880), (3, "kill", 11, 10), (8, "lot", 0, 12)]
    assert [Draws(SEED, e).below(n, kind, seat) for e, kind, seat, n in draws] == [
        1173,
        11525,
        0,
        11,
    ]
    assert Draws(SEED, 2).below(10**80, "flip", 0) == int(
        "30089397493702977292119531106586578659750687218557652515251380458102786983106458"
    )


@pytest.mark.parametrize(
    ("event", "change", "message"),
    [
        (
            0,
            lambda e: {"results": {"Ada": {"town": "mafia"}.get(e["results"]["Ada"], "town")}},
            "result",
        ),
        (
            2,
            lambda e: {"kills": e["kills"] | {"Bo": "Ada" if e["kills"]["Bo"] == "Cy" else "Cy"}},
            "missing kill",
        ),
        (
            3,
            lambda e: {"player": "Ada" if e["player"] == "Cy" else "Cy", "flips": {}},
            "the lot fell",
        ),
        (
            3,
            lambda e: {"flips": {e["player"]: "cop" if "townie" in str(e["flips"]) else "townie"}},
            "flip",
        ),
        (3, lambda e: {"type": "no_lynch", "flips": {}}, "a lot was due"),
    ],
)
def test_verify_names_the_first_outcome_that_differs(event, change, message):
    fair = fair_record()
    assert verify(fair) is None
    tampered = copy.deepcopy(fair) | {"events": fair["events"][: event + 1]}
    tampered["events"][event] = fair["events"][event] | change(fair["events"][event])
    assert re.match(f"event {event + 1} .*{message}", verify(tampered))


def test_verify_checks_the_commitment():
    assert "not the SHA-256" in verify(fair_record() | {"commitment": "00" * 32})


@pytest.mark.slow
def test_random_bots_give_the_town_its_known_share_of_classic_games():
    classic = Experiment("superposition", Preset(12, {"mafia": 3, "cops": 1}), "random", "check")
    _, low, high = play_games(classic, range(1000)).share("town")
    assert low < 0.29 < high


def test_practice_gods_beat_random_ones():
    tally = play_games(Experiment("gods", Preset(8), "mixed", "check"), range(400))
    lead, margin = tally.mean("lead")
    assert lead > margin
    assert "unfinished" not in tally.wins
