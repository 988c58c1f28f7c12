"""A case: a game played elsewhere, with what everyone claims. docs/records.md has the format."""

import re
from dataclasses import replace
from decimal import Decimal

from engine.errors import RuleError, quoted
from engine.fields import Json, Roster, required
from engine.records import blaming, variant_of
from engine.superposition.claims.history import (
    BARELY,
    NEARLY,
    Event,
    History,
    Line,
    Row,
    Shown,
    seedless_setup,
)
from engine.superposition.claims.playback import check_size
from engine.superposition.claims.story import Story
from engine.superposition.claims.truth import real_story
from engine.superposition.moves import Lynch, Modkill, Move, Night, NoLynch, read_move
from engine.superposition.play import check_living, check_night, check_order, standing_after
from engine.superposition.role_keys import TOWNIE, mafia_role
from engine.superposition.setup import NAMED, NUMBERED, Setup
from engine.superposition.state import State
from engine.superposition.variant import Superposition

_PERCENT = re.compile(r"([<>]?)([0-9]{1,3}(?:[.,][0-9]{1,6})?)%")
_BEYOND = {("<", 1): BARELY, (">", 999): NEARLY}


def read_case(case: Json) -> tuple[History, Story]:
    """Raises RecordError. A story that is legal but impossible is no error: it doesn't fit."""
    variant = variant_of(case)
    with blaming(""):
        if not isinstance(variant, Superposition):
            raise RuleError(f"only Superposition has claims, and this is a game of {variant.title}")
        setup = seedless_setup(case)
        check_size(History(setup))
        written = required(case, "events")
        if not isinstance(written, list):
            raise RuleError(f'"events" must be a list, not {quoted(written)}')
    state = State.first(setup)
    moves = []
    events = []
    for number, event in enumerate(written, 1):
        with blaming(f"event {number}: "):
            if not isinstance(event, dict):
                raise RuleError(f"an event must be an object, not {quoted(event)}")
            move = read_move(event, setup.roster)
            state = _after(state, move)
            moves.append(move)
            events.append(_event(setup, move, event))
            check_size(History(setup, events))
    history = History(setup, events)
    return history, real_story(history, moves)


def _after(state: State, move: Move) -> State:
    """Hold a move to the rules that need no worlds. Of those, only `flipped` is kept up."""
    check_order(state, move)
    if isinstance(move, Night):
        check_night(state, move)
        _check_nothing_is_drawn(state, move)
        state = replace(state, standing=standing_after(state, move))
    elif isinstance(move, NoLynch):
        if move.flips:
            raise RuleError('nobody goes out in a `no_lynch`, so it takes no "flips"')
    elif move.player is None:
        raise RuleError('"player" is missing: say whom the lot put out')
    else:
        check_living(state, move.player, "go out again")
        if move.player not in move.flips:
            raise RuleError(
                f'"flips" must give the role of {state.setup.roster.quoted(move.player)}'
            )
    for seat, role in move.flips.items():
        _check_flip(state, seat, role)
        flipped = state.worlds.flipped | {seat: role}
        state = replace(state, worlds=replace(state.worlds, flipped=flipped))
    return replace(state, phases=state.phases + (not isinstance(move, Modkill)))


def _check_nothing_is_drawn(state: State, night: Night) -> None:
    name = state.setup.roster.quoted
    for seat in state.worlds.living:
        if state.has_kills and seat not in night.kills:
            raise RuleError(
                f"{name(seat)} has no kill. Every living player needs one, even if it can't matter"
            )
        if seat in night.investigations and seat not in night.results:
            raise RuleError(f"{name(seat)} has an investigation but no result")


def _check_flip(state: State, seat: int, role: str) -> None:
    setup = state.setup
    check_living(state, seat, "flip again")
    dealt = [*setup.role_keys, *(mafia_role(rank + 1) for rank in range(setup.mafia))]
    dealt += [TOWNIE] * (len(setup.roster) - len(dealt))
    if dealt.count(role) <= list(state.worlds.flipped.values()).count(role):
        lack = "none is left" if role in dealt else "this game has none"
        raise RuleError(f"{setup.roster.quoted(seat)} can't flip {role}: {lack}")


def _event(setup: Setup, move: Move, written: Json) -> Event:
    match move:
        case Night():
            lines = _scoreboard(setup, required(written, "scoreboard"))
            return Event("night", move.flips, scoreboard=lines)
        case Lynch():
            return Event("lynch", move.flips, move.player, move.by_lot)
        case Modkill():
            return Event("modkill", move.flips, move.player)
        case NoLynch():
            return Event("no_lynch")


def _scoreboard(setup: Setup, board: object) -> list[Line]:
    roster = setup.roster
    is_named = setup.scoreboard == NAMED
    # Names need no house rule to say what they are.
    if isinstance(board, dict) and setup.scoreboard != NUMBERED:
        return _named_lines(roster, board)
    if is_named or not isinstance(board, list):
        shape = "an object keyed by player" if is_named else "a list"
        raise RuleError(
            f'"scoreboard" must be {shape}, not {quoted(board)},'
            f' as the house rule "scoreboard" is {quoted(setup.scoreboard)}'
        )
    if len(board) != len(roster):
        raise RuleError(
            f'"scoreboard" has {len(board)} rows. It needs {len(roster)}:'
            " one for each player, those who are out included"
        )
    lines = [_line(row, f"row {number}") for number, row in enumerate(board, 1)]
    if setup.scoreboard == NUMBERED:
        return [line._replace(number=number) for number, line in enumerate(lines, 1)]
    return lines


def _named_lines(roster: Roster, board: Json) -> list[Line]:
    rows = roster.by_seat({"scoreboard": board}, "scoreboard")
    for seat in range(len(roster)):
        if seat not in rows:
            raise RuleError(f'"scoreboard" has no row for {roster.quoted(seat)}')
    return [
        _line(row, f"the row of {roster.quoted(seat)}")._replace(seat=seat)
        for seat, row in rows.items()
    ]


def _line(row: object, which: str) -> Line:
    if not isinstance(row, dict) or not row.keys() >= {"mafia", "dead"}:
        raise RuleError(f'in "scoreboard", {which} must be an object with "mafia" and "dead"')
    return Line(Row(_share(row, "mafia", which), _share(row, "dead", which)))


def _share(row: Json, key: str, which: str) -> Shown:
    """A bare number is refused: 0.3 could be a share, or a percentage."""
    text = row[key]
    if isinstance(text, str) and (found := _PERCENT.fullmatch("".join(text.split()))):
        sign, digits = found.groups()
        permille = Decimal(digits.replace(",", ".")) * 10
        if permille == int(permille) and permille <= 1000:
            share = _BEYOND.get((sign, int(permille))) if sign else int(permille)
            if share is not None:
                return share
    raise RuleError(
        f'in "scoreboard", {which} has {quoted(text)} for "{key}". Write it as it was shown,'
        ' to a tenth of a percent, such as "26.4%" or "<0.1%"'
    )
