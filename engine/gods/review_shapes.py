"""The types of this game's review. They hold no words: those are chosen when it is shown."""

from typing import TypedDict

from engine.contract import Reviewed, ReviewStep
from engine.gods.realm import Happening, Story
from engine.gods.shapes import Person


class NamedPerson(Person):
    name: str


class Deed(TypedDict):
    """Something that befell one player in a realm."""

    what: str
    seat: int
    job: str
    by: list[int]  # those whose vote or point did it
    undead: list[int]  # those of them whose vote followed the necromancer's
    happening: Happening  # as far as it is about them


class NamedRealm(TypedDict):
    god: int
    name: str
    people: list[NamedPerson]
    to_end: dict[str, int]
    account: Story
    deeds: list[Deed]


class Step(ReviewStep):
    realms: list[NamedRealm]
    table: list[tuple[str, str | None]]  # who voted for or pointed at whom


class Standing(TypedDict):
    god: int
    name: str
    side: str
    deaths: int
    won: bool
    modkilled: bool


class TurningPoint(TypedDict):
    step: int
    god: int
    deaths: int  # that their realm still needed
    rivals_deaths: int


class Review(Reviewed[Step]):
    standings: list[Standing]
    winners: list[int]
    is_tie: bool
    turning_point: TurningPoint | None
