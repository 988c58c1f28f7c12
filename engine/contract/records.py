"""The part of a variant that reads and writes records and stored states."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from engine.contract.data import M, S
from engine.fields import Json, Roster


class Records(Protocol[S, M]):
    def record_keys(self, options: Json) -> Json:
        """A game's options, as its record holds them."""
        return options

    def start(self, record: Json) -> S:
        """Check a record's set-up, and return the state before its first event."""

    def opening_moves(self, record: Json) -> list[M]:
        """The moves that a valid record holds in its set-up, and not among its events."""
        return []

    def assemble(self, header: Json, moves: Sequence[M], roster: Roster) -> Json:
        """The record of a game that began with `open`."""
        return header | {"events": [self.write_move(move, roster) for move in moves]}

    def read_move(self, event: Json, roster: Roster) -> M: ...

    def write_move(self, move: M, roster: Roster) -> Json: ...

    def step(self, state: S, move: M | None) -> Json:
        """One entry of a replay. It holds every secret."""

    def transcript(self, steps: Sequence[Json]) -> Iterator[str]:
        """The lines of a replay, for a person to read."""

    def dump(self, state: S) -> Json: ...

    def load(self, header: Json, stored: Json) -> S | None:
        """Undo `dump`. None means another version: play the moves again instead."""
