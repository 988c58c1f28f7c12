"""Checking a record's draws against its seed. The players' choices can't be checked this way."""

from collections import Counter
from dataclasses import dataclass


@dataclass(frozen=True)
class Redraw:
    """One of a record's draws, made again."""

    kind: str
    difference: str | None = None


@dataclass(frozen=True)
class Verdict:
    difference: str | None  # the first, as later ones may follow from it
    draws: Counter[str]  # those that were borne out, by kind

    @property
    def scope(self) -> str:
        total = self.draws.total()
        return f"the seed and {_counted(total, 'draw')}" if total else "the seed only"

    @property
    def findings(self) -> str:
        if not self.draws:
            return "The seed matches the commitment. This record has no draws to check."
        kinds = ", ".join(_counted(count, kind) for kind, count in self.draws.items())
        return f"The seed matches the commitment, and every draw is the one that it gives: {kinds}."


NOT_COVERED = (
    "The players' choices are not covered: a record with other votes, targets, chosen jobs, Cals"
    " or names would pass too, and could have another winner."
)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
