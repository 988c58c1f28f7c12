from itertools import combinations

import pytest

from engine import RecordError, replay, verify
from engine.contract import News, Preset, SeatView
from engine.fields import Roster
from engine.gods.moves import Appoint
from engine.gods.narration import sentence
from engine.gods.realm import Realm
from engine.gods.variant import Gods
from engine.records import header
from engine.voting import Count
from tests.records import NAMES, vector

EIGHT = vector("gods/eight.json")["record"] | {"events": []}
DAY = {"type": "day"}
NIGHT = {"type": "night"}
GHOST = 4
MEDIC = 5
NECROMANCER = 6
PRIEST = 7
TOWNSPERSON = 8
JOBS = ["mafia"] * 3 + ["ghost", "medic", "necromancer", "priest", "townsperson"]
REALM = Realm.appointed(dict(enumerate(JOBS, 1)))


def with_realm(**jobs):
    return EIGHT | {"jobs": EIGHT["jobs"] | {"Ada": EIGHT["jobs"]["Ada"] | jobs}}


def with_events(*events):
    return EIGHT | {"events": list(events)}


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (with_realm(Ada="townsperson"), '"Ada" has a job in their own realm'),
        (with_realm(Bo="mafia"), 'realm of "Ada" must have 3 mafia, not 4'),
        (with_realm(Bo="cop"), 'the job "cop"'),
        (with_realm(Bo=[]), "the job a list"),
        (with_realm(Zed="mafia"), 'unknown player "Zed"'),
        (EIGHT | {"jobs": {}}, 'realm of "Ada" is missing'),
        (EIGHT | {"players": NAMES[:7]}, "8 to 30 players, not 7; with fewer jobs, 5"),
        (EIGHT | {"cals": {"Ada": "Ada"}}, "their own Cal"),
        (with_events(NIGHT), "event 1: a game of Gods starts with Day 1"),
        (with_events(DAY, DAY), "event 2: two days in a row"),
        (with_events(DAY, NIGHT | {"points": {"Bo": "Bo"}}), "event 2: .* themselves"),
        (with_events(*[DAY, NIGHT] * 3, DAY), "event 7: the game is already over"),
        (
            with_events({"type": "modkill", "player": "Bo"}, DAY | {"votes": {"Bo": "Cy"}}),
            "modkilled",
        ),
    ],
)
def test_an_invalid_record_names_the_cause(bad, message):
    with pytest.raises(RecordError, match=message):
        replay(bad)


def night(realm, points, dead_for_good=()):
    after, account = realm.after_night(points, frozenset(dead_for_good))
    return after, [entry["what"] for entry in account]


def test_the_order_of_a_night():
    attack = {1: TOWNSPERSON, 2: TOWNSPERSON}
    assert night(REALM, {1: TOWNSPERSON})[1] == ["quiet"]
    assert night(REALM, attack | {MEDIC: TOWNSPERSON})[1] == ["saved"]
    both = attack | {NECROMANCER: TOWNSPERSON, PRIEST: TOWNSPERSON}
    assert night(REALM, both)[1] == ["killed", "raised", "laid_to_rest"]
    after, story = night(REALM, {1: NECROMANCER, 2: NECROMANCER, NECROMANCER: GHOST})
    assert (story, after.undead) == (["killed", "raised", "undead_fell"], frozenset())


def test_the_undead_vote_as_the_necromancer_did():
    realm, _ = night(REALM, {NECROMANCER: GHOST})
    four = dict.fromkeys((1, 2, 3, MEDIC), PRIEST)
    assert realm.after_day(PRIEST, four | {GHOST: PRIEST})[0].is_alive(PRIEST)
    assert not realm.after_day(PRIEST, four | {MEDIC: 1, NECROMANCER: PRIEST})[0].is_alive(PRIEST)


def test_the_modkilled_cannot_be_raised():
    assert night(REALM, {NECROMANCER: GHOST}, dead_for_good=[GHOST])[1] == ["quiet"]


def test_a_modkilled_gods_realm_does_not_end_the_game():
    kills = [{"type": "modkill", "player": name} for name in ("Ada", "Eli", "Fay", "Hal")]
    steps = replay(with_events(*kills, DAY))
    assert {"Eli", "Fay", "Hal"} <= set(steps[-1]["realms"]["Ada"]["dead"])
    assert "Ada" not in steps[-1]["winners"]


def test_jobs_that_were_drawn_are_verified():
    gods = Gods()
    roster = Roster(NAMES[:9])
    start = header(gods, Preset(9), roster.names, bytes(32))
    move = gods.apply(gods.open(start), Appoint({0: {1: "medic"}}, {0: 2})).move
    record = gods.assemble(start, [move], roster)
    assert (record["jobs"]["Ada"]["Bo"], record["cals"]) == ("medic", {"Ada": "Cy"})
    assert verify(record) is None
    jobs = record["jobs"]["Bo"]
    ghost, priest = (
        next(name for name in jobs if jobs[name] == job) for job in ("ghost", "priest")
    )
    jobs[ghost] = "priest"
    jobs[priest] = "ghost"
    assert 'in the realm of "Bo"' in verify(record)


def forecast(realm, votes):
    """What god 0 reads, at a table of nine."""
    day = {"kind": "day", "number": 1}
    told = {"realm": realm.to_json(), "by_majority": False, "phase": day, "account": []}
    view = SeatView(0, range(9), [News(0, "realm", told)])
    count = Count.of((), range(9), Gods().thresholds(9))
    for voter, candidate in votes.items():
        count = count.after(voter, candidate)
    return sentence(Gods().card(view, count, None)["forecast"][0], NAMES)


@pytest.mark.parametrize("undead", [False, True])
def test_a_forecast_gives_only_true_reasons_and_the_votes_still_needed(undead):
    realm = night(REALM, {NECROMANCER: GHOST})[0] if undead else REALM
    for size in range(1, 10):
        for voters in combinations(range(9), size):
            text = forecast(realm, dict.fromkeys(voters, PRIEST))
            counted = len(set(voters) - {0, GHOST}) + (undead and NECROMANCER in voters)
            short = (5 if undead else 4) - counted
            if short <= 0:
                assert "was voted out" in text
                continue
            assert f"Your realm needs {short} more vote" in text
            assert ("your own vote" in text) == (0 in voters)
            assert ("is dead" in text) == (GHOST in voters and not undead)
            assert ("The undead" in text) == (undead and NECROMANCER not in voters)
            assert "passed" not in text
