"""Records for tests."""

import json
from pathlib import Path

VECTORS = Path(__file__).parent / "vectors"
NAMES = ["Ada", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
NIGHT = {"type": "night"}
NO_LYNCH = {"type": "no_lynch"}


def vector(name):
    return json.loads((VECTORS / name).read_text(encoding="utf-8"))


def record(*events, size=6, seed=0, **changes):
    return {
        "format": 1,
        "variant": "superposition",
        "players": NAMES[:size],
        "mafia": 2,
        "cops": 1,
        "seed": f"{seed:064x}",
        "events": list(events),
    } | changes


def night(**keys):
    return NIGHT | keys


def lynch(player, **flips):
    return {"type": "lynch", "player": player, "flips": flips}


def assert_steps_match(got, expected):
    assert len(got) == len(expected)
    for number, (step, known) in enumerate(zip(got, expected, strict=True)):
        assert {key: step[key] for key in known} == known, f"step {number}"
