"""The steps of a replay, as data and as a transcript to read."""

from collections.abc import Iterator, Sequence

from engine.fields import Json
from engine.lists import in_words
from engine.odds import odds
from engine.superposition.moves import Move, Night, write_move
from engine.superposition.role_keys import COP, MAFIA
from engine.superposition.roles.table import ROLES, role_title
from engine.superposition.state import State


def step(state: State, move: Move | None) -> Json:
    roster = state.setup.roster
    worlds = state.worlds
    table = state.worlds.table
    columns = table.roles
    if not columns:
        columns = {COP: table.cop}  # format 1 has this column in every game
    counted = [(MAFIA, table.mafia), *columns.items(), ("dead", table.dead)]
    players: Json = {}
    for seat, name in enumerate(roster.names):
        counts: Json = {}
        for key, column in counted:
            counts[key] = str(column[seat])
        counts["role"] = worlds.only_role(seat)
        players[name] = counts
    entry: Json = {
        "worlds": str(table.worlds),
        "players": players,
        "flips": {},
        "winner": state.winner,
    }
    if move is not None:
        entry |= write_move(move, roster)
    if isinstance(move, Night):
        entry["decoys"] = [roster.names[seat] for seat in move.decoys]
        entry["paradox"] = move.paradox
    return entry


def transcript(steps: Sequence[Json]) -> Iterator[str]:
    nights = 0
    is_night = True
    for entry in steps:
        kind = entry.get("type")
        phase = f"{'Night' if is_night else 'Day'} {nights}"
        if kind == "modkill":
            phase = f"Modkill of {entry['player']}"
        yield f"== {phase if kind else 'The start'} =="
        if kind in ("night", "lynch", "no_lynch"):
            nights = nights + is_night
            is_night = not is_night
        yield from _happenings(entry)
        yield f"Worlds: {int(entry['worlds']):,}"
        yield from _table(entry)
        yield ""
    winner = steps[-1]["winner"]
    yield f"The {winner} won." if winner else "The game is not over."


def _happenings(entry: Json) -> Iterator[str]:
    match entry.get("type"):
        case "night":
            for name, target in entry["kills"].items():
                drawn = " (drawn)" if name in entry.get("drawn_kills", ()) else ""
                yield f"{name} names {target} as the kill{drawn}."
            yield from _further_picks(entry)
            if entry["paradox"]:
                yield "The night is a paradox: no kill happens."
            for name, target in entry["investigations"].items():
                decoy = " (a decoy)" if name in entry["decoys"] else ""
                yield f"{name} investigates {target}: {entry['results'][name]}{decoy}."
        case "lynch":
            yield f"{entry['player']} is {'out by lot' if entry.get('by_lot') else 'voted out'}."
        case "modkill":
            yield f"{entry['player']} is modkilled."
        case "no_lynch":
            yield "Nobody is voted out."
    for name, role in entry["flips"].items():
        yield f"{name} flips {role_title(role)}."


def _further_picks(entry: Json) -> Iterator[str]:
    for role in ROLES.values():
        if role.key != COP:
            for name, picked in entry.get(role.record_key, {}).items():
                targets = in_words(picked) if isinstance(picked, list) else picked
                yield f"{role.deed.format(name=name, targets=targets)}."


def _table(entry: Json) -> Iterator[str]:
    worlds = int(entry["worlds"])
    width = max(len(name) for name in ["Player", *entry["players"]])
    roles = [key for key in ROLES if key in next(iter(entry["players"].values()))]
    headings = [ROLES[key].title.capitalize() for key in roles]
    rows = [["Player", "Town", "Mafia", *headings, "Dead", "Role"]]
    for name, counts in entry["players"].items():
        parts = [int(counts[key]) for key in ("mafia", *roles, "dead")]
        cells = [odds(part, worlds)["text"] for part in (worlds - parts[0], *parts)]
        rows.append([name, *cells, role_title(counts["role"]) if counts["role"] else ""])
    for name, *cells, role in rows:
        yield f"{name:<{width}}{''.join(f'{cell:>8}' for cell in cells)}  {role}".rstrip()
