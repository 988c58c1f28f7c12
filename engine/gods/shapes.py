"""The types of this game's news, card and ending. They are JSON, and name seats by number.

"account" holds a story, and "phases_to_draw" counts down to a tie. A phase's "title" is never
stored: it is added for the API and for policies.
"""

from typing import NotRequired, TypedDict

from engine.contract import NewsKind
from engine.fields import Json
from engine.gods.realm import Story
from engine.phases import PhaseKey


class Welcome(TypedDict):
    by_majority: bool


class Cals(TypedDict):
    cals: list[list[int]]


class PhaseOver(TypedDict):
    phase: PhaseKey
    title: NotRequired[str]
    phases_to_draw: int


class Dusk(PhaseOver):
    passed: int | None


class Dawn(PhaseOver):
    points: list[list[int]]


class Modkill(TypedDict):
    seat: int


class Episode(TypedDict):
    title: str
    account: Story


class OwnRealm(TypedDict):
    phase: PhaseKey
    title: NotRequired[str]
    account: Story
    realm: Json  # from Realm.to_json
    by_majority: bool
    drawn: NotRequired[int]  # how many jobs were drawn, on appointing


class Cell(TypedDict):
    job: str
    status: str


class Person(Cell):
    seat: int


class Sheet(TypedDict):
    people: list[Person]
    to_end: dict[str, int]


class GodSheet(Sheet):
    god: int
    side: str | None
    cells: list[Cell | None]  # by seat


class Overview(TypedDict):
    realms: list[GodSheet]


class Card(Sheet, Episode):
    phase: PhaseKey
    short_at_table: NotRequired[int]
    forecast: NotRequired[Story]
    would_end: NotRequired[str | None]


class EpisodeFacts(TypedDict):
    phase: PhaseKey
    story: Story


class RealmFacts(TypedDict):
    sheet: GodSheet
    episodes: list[EpisodeFacts]


class Facts(TypedDict):
    winners: list[int]
    realms: list[RealmFacts]


class FinalRealm(GodSheet):
    story: list[Episode]


class Summary(TypedDict):
    winners: list[int]
    realms: list[FinalRealm]


WELCOME = NewsKind[Welcome]("welcome")
CALS = NewsKind[Cals]("cals")
DUSK = NewsKind[Dusk]("dusk")
DAWN = NewsKind[Dawn]("dawn")
MODKILL = NewsKind[Modkill]("modkill")
REALM = NewsKind[OwnRealm]("realm")
OVERVIEW = NewsKind[Overview]("overview")
