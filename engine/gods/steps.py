"""The steps of a replay, as data and as a transcript to read."""

from collections.abc import Iterator, Sequence

from engine.fields import Json
from engine.gods.moves import Move, write_move
from engine.gods.narration import sentence
from engine.gods.state import State
from engine.phases import phase_title


def step(state: State, move: Move | None) -> Json:
    names = state.roster.names
    entry: Json = {
        "realms": {
            names[god]: {
                "dead": [names[seat] for seat in sorted(realm.dead)],
                "undead": [names[seat] for seat in sorted(realm.undead)],
            }
            for god, realm in enumerate(state.realms)
        },
        "winners": state.roster.keyed_by_name(state.winners),
        "draw": state.is_tie,
    }
    if move is None:
        return entry
    last = state.chronicle[-1]
    stories = {
        name: " ".join(sentence(happening, names) for happening in story)
        for name, story in zip(names, last["stories"], strict=True)
    }
    return (
        entry
        | write_move(move, state.roster)
        | {"phase": phase_title(last["phase"]), "accounts": stories}
    )


def transcript(steps: Sequence[Json]) -> Iterator[str]:
    for entry in steps:
        if entry.get("type") == "modkill":
            yield f"== Modkill of {entry['player']} =="
        else:
            yield f"== {entry.get('phase', 'The start')} =="
        for name, target in entry.get("votes", {}).items():
            yield f"{name} votes for {target}." if target else f"{name} votes nobody out."
        for name, target in entry.get("points", {}).items():
            yield f"{name} points at {target}."
        rows = [["Realm", "Dead", "Undead", ""]]
        for god, realm in entry["realms"].items():
            told = entry.get("accounts", {}).get(god, "")
            rows.append([god, ", ".join(realm["dead"]), ", ".join(realm["undead"]), told])
        widths = [max(len(row[column]) for row in rows) for column in range(4)]
        for row in rows:
            yield "  ".join(map(str.ljust, row, widths)).rstrip()
        yield ""
    for god, side in steps[-1]["winners"].items():
        yield f"{god} won: their realm ended for the {side}."
    if not steps[-1]["winners"]:
        yield "The game is a draw." if steps[-1]["draw"] else "The game is not over."
