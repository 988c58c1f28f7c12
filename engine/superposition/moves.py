"""The moves, and the record events that hold them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import RuleError, quoted
from engine.fields import Json, Roster, required
from engine.superposition.role_keys import COP, MAFIA, TOWN, TOWNIE
from engine.superposition.roles.role import Picks, Role
from engine.superposition.roles.table import ROLES

_RANK = re.compile("mafia-[1-9][0-9]?")


@dataclass(frozen=True)
class Night:
    kills: dict[int, int] = field(default_factory=dict)
    investigations: dict[int, int] = field(default_factory=dict)
    results: dict[int, str] = field(default_factory=dict)
    flips: dict[int, str] = field(default_factory=dict)
    drawn_kills: tuple[int, ...] = ()
    # Found by playing the night, and never read from a record.
    decoys: tuple[int, ...] = ()
    paradox: bool = False
    # By role. The cop's are `investigations`: `of` and `picks` treat every role alike.
    choices: Mapping[str, Picks] = field(default_factory=dict)

    @classmethod
    def of(cls, kills: dict[int, int], picks: Mapping[str, Picks]) -> "Night":
        investigations = {seat: target for seat, (target,) in picks.get(COP, {}).items()}
        choices = {role: made for role, made in picks.items() if made and role != COP}
        return cls(kills, investigations, choices=choices)

    def picks(self, role: str) -> Picks:
        if role == COP:
            return {seat: (target,) for seat, target in self.investigations.items()}
        return self.choices.get(role, {})


@dataclass(frozen=True)
class Lynch:
    player: int | None  # None only for a lot that is still to be drawn
    flips: dict[int, str] = field(default_factory=dict)
    by_lot: bool = False


@dataclass(frozen=True)
class NoLynch:
    flips: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Modkill:
    player: int
    flips: dict[int, str] = field(default_factory=dict)


Move = Night | Lynch | NoLynch | Modkill
_TYPES = "`night`, `lynch`, `no_lynch` and `modkill`"


def read_move(event: Json, roster: Roster) -> Move:
    flips = _words(event, "flips", roster, (TOWNIE, *ROLES), or_a_rank=True)
    match required(event, "type"):
        case "night":
            kills = roster.targets(event, "kills")
            picks = {
                key: _read_picks(event, role, roster)
                for key, role in ROLES.items()
                if role.record_key in event
            }
            chosen = Night.of(kills, picks)
            return Night(
                kills,
                chosen.investigations,
                _words(event, "results", roster, (TOWN, MAFIA)),
                flips,
                _drawn_kills(event, roster),
                choices=chosen.choices,
            )
        case "lynch":
            by_lot = event.get("by_lot", False)
            if not isinstance(by_lot, bool):
                raise RuleError(f'"by_lot" must be true or false, not {quoted(by_lot)}')
            if by_lot and event.get("player") is None:
                return Lynch(None, flips, by_lot)
            return Lynch(roster.seat(required(event, "player"), "player"), flips, by_lot)
        case "no_lynch":
            return NoLynch(flips)
        case "modkill":
            return Modkill(roster.seat(required(event, "player"), "player"), flips)
        case other:
            raise RuleError(f"unknown type {quoted(other)}; there are {_TYPES}")


def write_move(move: Move, roster: Roster) -> Json:
    if isinstance(move, NoLynch):
        return {"type": "no_lynch"}
    event: Json
    if isinstance(move, Night):
        event = {
            "type": "night",
            "kills": roster.named_targets(move.kills),
            "investigations": roster.named_targets(move.investigations),
            "results": roster.keyed_by_name(move.results),
        }
        for key, picks in move.choices.items():
            event[ROLES[key].record_key] = _written_picks(picks, roster)
        if move.drawn_kills:
            event["drawn_kills"] = [roster.names[seat] for seat in move.drawn_kills]
    else:
        event = {"type": "lynch" if isinstance(move, Lynch) else "modkill"}
        if move.player is not None:
            event["player"] = roster.names[move.player]
        if isinstance(move, Lynch) and move.by_lot:
            event["by_lot"] = True
    return event | {"flips": roster.keyed_by_name(move.flips)}


def _read_picks(event: Json, role: Role, roster: Roster) -> Picks:
    """A role with one question has a name for each player, and any other a list of names."""
    key = role.record_key
    size = len(role.questions)
    if size == 1:
        return {seat: (target,) for seat, target in roster.targets(event, key).items()}
    picks = {}
    for seat, names in roster.by_seat(event, key).items():
        if names is None:
            continue
        if not isinstance(names, list) or len(names) != size:
            given = f"a list of {len(names)}" if isinstance(names, list) else quoted(names)
            raise RuleError(
                f'"{key}" must give {roster.quoted(seat)} a list of {size} players, not {given}'
            )
        picks[seat] = tuple(roster.seat(name, key) for name in names)
    return picks


def _written_picks(picks: Picks, roster: Roster) -> Json:
    named = {seat: [roster.names[target] for target in picks[seat]] for seat in picks}
    return roster.keyed_by_name(
        {seat: names if len(names) > 1 else names[0] for seat, names in named.items()}
    )


def _words(
    event: Json, key: str, roster: Roster, known: tuple[str, ...], or_a_rank: bool = False
) -> dict[int, str]:
    if event.get(key) is None:
        return {}
    words = {seat: word for seat, word in roster.by_seat(event, key).items() if word is not None}
    for seat, word in words.items():
        if word not in known and not (or_a_rank and _RANK.fullmatch(str(word))):
            expected = f"{', '.join(known)}, mafia-1, mafia-2…" if or_a_rank else " or ".join(known)
            raise RuleError(
                f'"{key}" gives {roster.quoted(seat)} {quoted(word)}, but it takes {expected}'
            )
    return words


def _drawn_kills(event: Json, roster: Roster) -> tuple[int, ...]:
    names = event.get("drawn_kills", [])
    if not isinstance(names, list):
        raise RuleError(f'"drawn_kills" must be a list of players, not {quoted(names)}')
    return tuple(sorted({roster.seat(name, "drawn_kills") for name in names}))
