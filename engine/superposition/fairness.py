"""Drawing a record's outcomes again from its seed."""

from collections.abc import Iterator
from dataclasses import replace

from engine.superposition.moves import Lynch, Move, Night, NoLynch
from engine.superposition.play import apply
from engine.superposition.state import State


def differences(before: State, move: Move) -> Iterator[str]:
    """In the order drawn. Only the first is sure: the others may follow from it."""
    name = before.setup.roster.quoted
    if isinstance(move, NoLynch):
        if before.lot_due:
            yield "a lynch by lot was due, but the record has no lynch"
        return
    undrawn: Move = replace(move, flips={})
    if isinstance(move, Night):
        made = {seat: to for seat, to in move.kills.items() if seat not in move.drawn_kills}
        undrawn = Night(made, move.investigations)
    elif isinstance(move, Lynch) and move.by_lot:
        undrawn = Lynch(None, by_lot=True)
    fair = apply(before, undrawn).move

    def compare(what: str, recorded: dict[int, str], drawn: dict[int, str]) -> Iterator[str]:
        for seat in drawn | recorded:
            if recorded.get(seat) != drawn.get(seat):
                said, gives = recorded.get(seat, "none"), drawn.get(seat, "none")
                yield f"the {what} of {name(seat)} is {said}, but the seed gives {gives}"

    if isinstance(move, Night) and isinstance(fair, Night):
        kills = [{seat: name(to) for seat, to in night.kills.items()} for night in (move, fair)]
        yield from compare("missing kill", *kills)
        yield from compare("result", move.results, fair.results)
    if isinstance(move, Lynch) and isinstance(fair, Lynch) and move.player != fair.player:
        assert move.player is not None and fair.player is not None
        yield f"the lot fell on {name(move.player)}, but the seed gives {name(fair.player)}"
    yield from compare("flip", move.flips, fair.flips)
