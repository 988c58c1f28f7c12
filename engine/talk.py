"""What a bot says besides its votes, in any variant."""

from collections.abc import Collection, Sequence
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
    """Whole sentences. "{name}" stands for `about`, and "{names}" for the `listed`."""

    line: str
    about: int | None = None
    listed: Sequence[int] = ()


def fresh(remarks: Sequence[Remark], heard: Collection[str], rng: Random) -> Remark | None:
    """One that starts as none of the posts in `heard` does, so none may start with a name."""
    new = [
        remark
        for remark in remarks
        if not any(post.startswith(remark.line.partition("{name")[0]) for post in heard)
    ]
    return rng.choice(new) if new else None
