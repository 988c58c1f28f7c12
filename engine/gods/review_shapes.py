"""The types of this game's review. It is only cached, so it holds names and sentences."""

from typing import TypedDict

from engine.contract import Reviewed, ReviewStep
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
    text: str


class NamedRealm(TypedDict):
    god: int
    name: str
    people: list[NamedPerson]
    to_end: dict[str, int]
    account: list[str]  # its story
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
    turning_point: TurningPoint | None
