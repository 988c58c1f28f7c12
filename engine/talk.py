"""What a bot says besides its votes, in any variant."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal


@dataclass(frozen=True)
class Cue:
    """Why a bot speaks: to open its day, or to answer `speaker`, who named it or voted for it."""

    kind: Literal["opening", "mention", "vote"]
    speaker: int | None = None


@dataclass(frozen=True)
class Query:
    """What a person wants to know of a seat's nights."""

    topics: Sequence[str]  # "kill", a role's key, "odds", or "claim" for all of it
    nights: Sequence[int] = ()  # none for any, and LAST_NIGHT for the latest
    target: int | None = None  # as in "who checked Bo?"


LAST_NIGHT = -1


@dataclass(frozen=True)
class Remark:
    """Whole sentences, translated. "{name}" stands for `about`, and "{names}" for the `listed`."""

    line: str
    about: int | None = None
    listed: Sequence[int] = ()
    key: str = ""  # the same in any language and about anyone, for a line that isn't said twice


def alternatives(group: str, lines: Iterable[str], about: int | None = None) -> list[Remark]:
    return [Remark(line, about, key=f"{group}-{number}") for number, line in enumerate(lines)]


def filled(line: str, **facts: object) -> str:
    """It keeps the places for names, which are filled when it is posted."""
    return line.format(name="{name}", names="{names}", **facts)


def fresh(remarks: Sequence[Remark], heard: Collection[str], rng: Random) -> Remark | None:
    """One whose key isn't among those `heard`."""
    new = [remark for remark in remarks if remark.key not in heard]
    return rng.choice(new) if new else None
