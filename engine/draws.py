"""Seeded draws. docs/records.md specifies them, and old records depend on every byte."""

import hashlib
import hmac
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

T = TypeVar("T")
SEED_BYTES = 32


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


@dataclass(frozen=True)
class Draws:
    """The draws of one event. Each has its own label, so imposing one shifts no other."""

    seed: bytes
    event: int

    def below(self, bound: int, kind: str, seat: int) -> int:
        """Draw evenly from 0 to `bound` - 1."""
        if bound < 1:
            raise ValueError("there is nothing to draw from")
        bits = (bound - 1).bit_length()
        counter = count()
        while True:
            stream = b""
            while len(stream) * 8 < bits:
                label = f"{self.event}:{kind}:{seat}:{next(counter)}"
                stream += hmac.digest(self.seed, label.encode(), "sha256")
            number = int.from_bytes(stream) >> (len(stream) * 8 - bits)
            if number < bound:
                return number

    def evenly(self, outcomes: Sequence[T], kind: str, seat: int) -> T:
        return outcomes[self.below(len(outcomes), kind, seat)]

    def weighted(self, worlds: Mapping[T, int], kind: str, seat: int) -> T:
        """Draw one world, and return its outcome. Worlds are numbered in the mapping's order."""
        number = self.below(sum(worlds.values()), kind, seat)
        for outcome, weight in worlds.items():
            number -= weight
            if number < 0:
                return outcome
        raise AssertionError("the draw is below the sum of the weights")

    def shuffled(self, items: Sequence[T], kind: str) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left), kind, place)) for place in range(len(items))]
