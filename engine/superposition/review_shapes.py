"""The types of this game's review. They hold no words: those are chosen when it is shown."""

from typing import NotRequired, TypedDict

from engine.contract import Reviewed, ReviewStep
from engine.odds import Odds
from engine.phases import PhaseKey
from engine.superposition.shapes import NamedRow


class Action(TypedDict):
    """A part of a move that changed the worlds."""

    what: str  # "proof", "kills", "results", "role" or "flip"
    phase: PhaseKey
    seat: NotRequired[int]  # who was proved alive, or flipped
    role: NotRequired[str]  # that acted, or was flipped


class Effect(TypedDict):
    seat: int
    odds: Odds
    removed: int  # worlds


class Kill(Effect):
    target: int
    drawn: bool


class Investigation(Effect):
    target: int
    result: str
    decoy: bool


class Fate(TypedDict):
    """A death, or a kill that came to nothing, in some of the worlds."""

    kind: str
    victim: int
    chooser: int  # who killed or saved them, or the killer who was dead
    role: str | None  # None for the mafia's kill
    targets: list[int]  # of that role
    drawn: bool
    step: int
    phase: PhaseKey
    worlds: int
    odds: Odds


class Flip(Effect):
    role_key: str
    how: str  # "lynched", "lot", "modkilled" or "killed"
    step: int
    phase: PhaseKey
    killers: list[Fate]  # in the worlds left at the end
    seemed: list[Fate]  # in the worlds left then, if that reads otherwise
    doomed_by: Action | None  # what left them dead in every world


class Pick(TypedDict):
    seat: int
    targets: list[int]
    odds: Odds  # of the seat's having the role, at dusk


class RolePicks(TypedDict):
    role: str
    made: list[Pick]


class Certainty(TypedDict):
    """A seat was left with one side, or else with one role."""

    seat: int
    action: Action
    role: NotRequired[str]
    side: NotRequired[str]
    removed: NotRequired[int]  # the last worlds in which it was on the other side
    blamed: NotRequired[list[Kill | Investigation]]  # the choices that removed those


class Proof(TypedDict):
    """A vote proved its target alive."""

    seat: int
    removed: int


class Player(TypedDict):
    """What someone had turned out to be by the end."""

    seat: int
    role: str | None
    side: str | None
    mafia: Odds
    dead: Odds
    out: bool


class Effects(TypedDict):
    kills: list[Kill]
    results: list[Investigation]
    picks: list[RolePicks]
    escapes: list[Fate]  # in the worlds that the step left
    flips: list[Flip]
    certainties: list[Certainty]
    ranks: list[Certainty]  # about the order of the mafia
    proof: Proof | None
    paradox: bool
    no_lynch: bool


class Row(NamedRow):
    name: str


class Step(ReviewStep, Effects):
    count: int  # of worlds
    rows: list[Row]


class TurningPoint(TypedDict):
    step: int
    action: Action
    worlds: int  # before it
    removed: int
    seat: int  # whose odds of being mafia moved most
    before: Odds
    after: Odds


class Review(Reviewed[Step]):
    winner: str | None
    players: list[Player]
    deaths: list[Flip]
    escapes: list[Fate]  # in the worlds left at the end
    turning_point: TurningPoint | None
