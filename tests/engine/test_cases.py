"""Files for `check-claims`, and what the command says of them."""

import json
from argparse import Namespace
from copy import deepcopy

import pytest

from engine import RecordError
from engine.cases import read_case
from engine.superposition.claims.check import check, fits
from engine.superposition.claims.history import as_odds
from engine.superposition.moves import write_move
from quantum_mafia.commands import check_claims
from tests.engine.true_games import any_game
from tests.records import VECTORS, vector

CASE = vector("claims/case-3.json")["case"]


def case_of(game):
    setup = game.history.setup
    rules = ("dead_cops_see", "lynch_proves_alive", "first_night_kills", "scoreboard")
    case = {
        "format": 2,
        "variant": "superposition",
        "players": list(setup.roster.names),
        "mafia": setup.mafia,
        "cops": setup.cops,
        "roles": [role for role in setup.role_keys if role != "cop"],
        "house_rules": {rule: getattr(setup, rule) for rule in rules},
        "events": [write_move(move, setup.roster) for move in game.moves],
    }
    for cell, answer in game.story.answers.items():
        if cell.key == "kill":
            kills = case["events"][game.history.nights[cell.night]]["kills"]
            kills[str(cell.seat)] = str(answer.targets[0])
    for place in game.history.nights:
        rows = [
            {key: as_odds(share)["text"] for key, share in line.row._asdict().items()}
            for line in game.history.events[place].scoreboard
        ]
        is_named = setup.scoreboard == "named"
        case["events"][place]["scoreboard"] = (
            dict(zip(case["players"], rows, strict=True)) if is_named else rows
        )
    return case


def test_a_true_game_s_file_fits():
    for seed in range(120):
        assert fits(*read_case(case_of(any_game(seed)))), seed


def test_numbered_rows_must_keep_their_numbers():
    case = deepcopy(vector("claims/case-2.json")["case"])
    assert fits(*read_case(case))
    case["house_rules"]["scoreboard"] = "numbered"  # its rows were shuffled each day
    assert not fits(*read_case(case))


@pytest.mark.parametrize("typed", ["30,8%", " 30.8\u00a0% ", "30.80%", "030.8%"])
def test_a_percentage_may_be_typed_in_other_ways(typed):
    case = deepcopy(CASE)
    case["events"][0]["scoreboard"][0]["mafia"] = typed
    assert check(*read_case(case)) == check(*read_case(CASE))


GONE = object()


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["variant"], "gods", "only Superposition has claims"),
        (["players"], [str(seat) for seat in range(25)], "at most 24 players, not 25"),
        (["house_rules", "scoreboard"], "named", "must be an object keyed by player, not a list"),
        (["events", 0, "kills", "Ada"], GONE, 'event 1: "Ada" has no kill'),
        (["events", 0, "kills", "Ada"], "Ada", "can't kill themselves"),
        (["events", 2, "kills", "Ada"], "Hal", "event 3: .* who is out"),
        (["events", 0, "results", "Ada"], GONE, "an investigation but no result"),
        (["events", 0, "scoreboard"], GONE, '"scoreboard" is missing'),
        (["events", 0, "scoreboard"], {"Ada": {}}, 'no row for "Bo"'),
        (["events", 0, "scoreboard", 7], GONE, "has 7 rows. It needs 8"),
        (["events", 0, "scoreboard", 1, "dead"], GONE, "row 2 must be an object with"),
        *(
            (["events", 0, "scoreboard", 1, "dead"], bad, "row 2 has .* as it was shown")
            for bad in (0.373, "37.3", "37.31%", "101%", "<5%", None)
        ),
        (["events", 1], GONE, "event 2: two nights in a row"),
        (["events", 1, "flips"], {}, 'must give the role of "Hal"'),
        (["events", 1, "flips", "Hal"], "mafia-3", "this game has none"),
        (["events", 2, "flips"], {"Bo": "cop"}, "none is left"),
        (["events", 2, "flips"], {"Hal": "townie"}, "is out"),
    ],
)
def test_an_invalid_case_names_its_cause(path, value, message):
    case = deepcopy(CASE)
    holder = case
    for key in path[:-1]:
        holder = holder[key]
    if value is GONE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value
    with pytest.raises(RecordError, match=message):
        read_case(case)


def test_a_flip_that_the_claims_rule_out_is_no_error():
    case = deepcopy(vector("claims/case-2.json")["case"])
    night = case["events"][2]
    night["flips"] = {next(iter(night["kills"])): "townie"}
    assert check(*read_case(case)).misfit.reason == "deaths"


def run(capsys, path, as_json=False):
    status = check_claims.run(Namespace(file=str(path), json=as_json))
    return status, *capsys.readouterr()


def test_the_command_s_statuses(capsys, tmp_path):
    status, out, _ = run(capsys, VECTORS / "claims/case-2.json", as_json=True)
    assert (status, json.loads(out)) == (0, {"fits": True, "suspects": []})
    bare = tmp_path / "case.json"
    bare.write_text(json.dumps(CASE), encoding="utf-16")
    status, out, _ = run(capsys, bare, as_json=True)
    assert (status, json.loads(out)) == (1, {"fits": False, "suspects": ["Cy"]})
    status, out, error = run(capsys, tmp_path / "none.json")
    assert (status, out, error.count("\n")) == (2, "", 1)


def test_the_command_names_each_change(capsys):
    _, out, _ = run(capsys, VECTORS / "claims/case-3.json")
    assert "another scoreboard on the morning after Night 0" in out
    assert "  Cy, Night 0, kill: Bo, in place of Fay\n" in out
