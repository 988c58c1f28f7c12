"""Drawing a record's outcomes again from its seed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from engine.superposition.moves import Lynch, Move, Night, NoLynch
from engine.superposition.play import apply
from engine.superposition.state import State
from engine.verification import Redraw


def redraw(before: State, move: Move) -> Iterator[Redraw]:
    """In the order drawn. `move` is as it was recorded, and may not even be possible."""
    name = before.setup.roster.quoted
    fair = apply(before, _undrawn(move)).move

    def compare(
        kind: str, recorded: Mapping[int, str], drawn: Mapping[int, str]
    ) -> Iterator[Redraw]:
        for seat in {**drawn, **recorded}:
            gives = drawn.get(seat, "none")
            said = recorded.get(seat, gives)  # an outcome that is left out is drawn
            difference = f"the {kind} of {name(seat)} is {said}, but the seed gives {gives}"
            yield Redraw(kind, None if said == gives else difference)

    if isinstance(move, NoLynch):
        if before.lot_due:
            yield Redraw("lot", "a lot was due, but the record puts nobody out")
        return
    if isinstance(move, Lynch) and before.last_two_draw and not move.by_lot:
        yield Redraw("lot", "the last two draw lots, but the record has a vote")
    if isinstance(move, Night) and isinstance(fair, Night):
        yield from compare("missing kill", _drawn_kills(before, move), _drawn_kills(before, fair))
        results = {cop: found for cop, found in move.results.items() if cop in fair.results}
        for cop, checked in zip(
            fair.results, compare("result", results, fair.results), strict=True
        ):
            # A decoy that repeats an earlier result must be right, but is no draw.
            repeats = cop in fair.decoys and (cop, fair.investigations[cop]) in before.results
            if checked.difference or not repeats:
                yield checked
    if isinstance(move, Lynch) and isinstance(fair, Lynch) and move.by_lot:
        assert fair.player is not None
        fell_on = fair.player if move.player is None else move.player
        difference = f"the lot fell on {name(fell_on)}, but the seed gives {name(fair.player)}"
        yield Redraw("lot", None if fell_on == fair.player else difference)
    yield from compare("flip", move.flips, fair.flips)


def _undrawn(move: Move) -> Move:
    """The move with only what its players chose."""
    if isinstance(move, Night):
        made = {seat: to for seat, to in move.kills.items() if seat not in move.drawn_kills}
        return Night(made, move.investigations, choices=move.choices)
    if isinstance(move, Lynch) and move.by_lot:
        return Lynch(None, by_lot=True)
    return replace(move, flips={})


def _drawn_kills(state: State, night: Night) -> dict[int, str]:
    name = state.setup.roster.quoted
    return {seat: name(to) for seat, to in night.kills.items() if seat in night.drawn_kills}
