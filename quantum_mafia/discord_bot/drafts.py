"""A claim that isn't posted yet. It travels in its controls' ids, so a restart loses no lie."""

import struct
from base64 import b85decode, b85encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_RESULTS = (None, "town", "mafia")
_NO_SEAT = 255
_CHANGE = struct.Struct(">HBB")  # the question with its result, and up to two seats


class Answer(NamedTuple):
    targets: tuple[int, ...] = ()
    result: str | None = None


@dataclass(frozen=True)
class Draft:
    base: int = 0  # the post of the earlier claim that it starts from, or 0 for the truth
    odds: int = 0  # a place in the list of odds on offer
    question: int = 0  # the one that is being changed, by its place in the form
    changes: dict[int, Answer] = field(default_factory=dict)  # by question

    def packed(self) -> list[str]:
        changes = b""
        for question, answer in sorted(self.changes.items()):
            seats = (*answer.targets, _NO_SEAT, _NO_SEAT)[:2]
            changes += _CHANGE.pack(
                question * len(_RESULTS) + _RESULTS.index(answer.result), *seats
            )
        return [str(self.base), str(self.odds), str(self.question), b85encode(changes).decode()]

    @classmethod
    def unpacked(cls, details: Sequence[str]) -> "Draft":
        base, odds, question, packed = details
        changes = {}
        for head, *seats in _CHANGE.iter_unpack(b85decode(packed)):
            place, result = divmod(head, len(_RESULTS))
            targets = tuple(seat for seat in seats if seat != _NO_SEAT)
            changes[place] = Answer(targets, _RESULTS[result])
        return cls(int(base), int(odds), int(question), changes)
