"""The types of this game's review. It is only cached, so it holds names and sentences."""

from typing import TypedDict

from engine.contract import Reviewed, ReviewStep
from engine.odds import Odds
from engine.superposition.shapes import NamedRow


class Action(TypedDict):
    seat: int
    name: str
    odds: Odds
    removed: int  # worlds


class Kill(Action):
    target: str
    target_seat: int
    drawn: bool


class Investigation(Action):
    target: str
    target_seat: int
    result: str
    decoy: bool


class Flip(Action):
    role: str
    role_key: str
    how: str  # "lynched", "lot", "modkilled" or "killed"
    why: str  # in the worlds left at the end
    seemed: str  # in the worlds left then, if that reads otherwise
    when: str


class Pick(TypedDict):
    seat: int
    targets: list[int]
    odds: Odds  # of the seat's having the role, at dusk


class RolePicks(TypedDict):
    title: str
    named: str
    made: list[Pick]


class Escape(TypedDict):
    """A kill that came to nothing."""

    seat: int  # whom it was meant for
    by: int  # who saved them, or the killer who was dead
    role: str | None  # that saved them
    step: int
    text: str
    odds: Odds  # the share of the worlds left in which `text` is true


class Killer(TypedDict):
    seat: int
    night: int
    when: str  # of what the seat did
    label: str  # "killed by"
    role: str | None  # None for the mafia's kill
    drawn: bool
    odds: Odds  # of this being the cause that did it, in the worlds left at the end


class Death(Flip):
    step: int
    killers: list[Killer]


class Player(TypedDict):
    """What someone had turned out to be by the end."""

    seat: int
    role: str | None
    title: str | None
    side: str | None
    mafia: Odds
    dead: Odds
    out: bool


class Effects(TypedDict):
    kills: list[Kill]
    results: list[Investigation]
    picks: list[RolePicks]
    escapes: list[Escape]  # in the worlds that the step left
    flips: list[Flip]
    certainties: list[str]
    ranks: list[str]  # certainties about the order of the mafia
    notes: list[str]


class Row(NamedRow):
    name: str


class Step(ReviewStep, Effects):
    worlds: str
    count: int
    rows: list[Row]


class TurningPoint(TypedDict):
    step: int
    text: str
    action: str  # what happened, as a clause
    seat: int  # whose odds of being mafia moved most
    before: Odds
    after: Odds


class Review(Reviewed[Step]):
    winner: str | None
    players: list[Player]
    deaths: list[Death]
    escapes: list[Escape]  # in the worlds left at the end
    turning_point: TurningPoint | None
