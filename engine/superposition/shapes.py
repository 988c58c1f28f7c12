"""The types of this game's news, card and ending. They are JSON, and name seats by number.

Beside a "role_key", "role" is its title. That is never stored: it is added for the API and for
policies.
"""

from typing import NotRequired, TypedDict

from engine.contract import NewsKind
from engine.odds import Odds, Rounded


class Welcome(TypedDict):
    players: int
    mafia: int
    cops: int
    roles: list[str]  # the town's, by key
    first_night_kills: NotRequired[bool]


class Row(TypedDict):
    town: Odds
    mafia: Odds
    dead: Odds


class BoardRow(Row):
    number: NotRequired[int]  # on a numbered scoreboard
    seat: NotRequired[int]  # on a named one, and on a numbered one once its player is out


class OwnOdds(Row):
    row_number: NotRequired[int]  # on a numbered scoreboard
    day: int
    role_key: str | None  # once only one is left
    role: NotRequired[str | None]


class NamedRow(OwnOdds):
    seat: int
    cop: Odds
    roles: dict[str, Odds]  # by town role


class NamedTable(TypedDict):
    worlds: str
    rows: list[NamedRow]


class Death(TypedDict):
    seat: int
    role_key: str
    role: NotRequired[str]
    side: str
    others: list[str]  # the kinds of role that were still to be had
    row_number: NotRequired[int]


class OwnDeath(Death):
    lynched: bool


class Deaths(TypedDict):
    deaths: list[Death]


class DeathScene(Deaths):
    by_lot: bool


class Morning(Deaths):
    day: int
    paradox: bool
    lot_due: bool
    last_two: NotRequired[bool]  # today has no vote
    scoreboard: list[BoardRow]


class NoLynch(TypedDict):
    pass


class Target(TypedDict):
    target: int


class Result(Target):
    result: str


class KeptResult(Result):
    day: int  # the morning on which it was last told
    moot: str | None  # why it can no longer matter


class KeptPick(TypedDict):
    role: str
    meaning: str
    targets: list[int]


class Card(OwnOdds):
    out: OwnDeath | None
    results: list[KeptResult]
    picks: list[KeptPick]  # those in force, for the roles that the seat may still have
    history: list[OwnOdds]
    before: OwnOdds | None  # the morning before
    victims: list[int]  # whom the seat has named as a kill, while it may be mafia


class SeatFacts(TypedDict):
    seat: int
    day: int
    role: str | None  # its key
    side: str
    won: bool
    odds: dict[str, Rounded]
    possible: NotRequired[list[str]]  # the roles left to a town seat that has several


class Facts(TypedDict):
    winner: str
    worlds: str  # digits, as it outgrows the numbers that JSON readers hold exactly
    rows: list[SeatFacts]


class FinalRow(NamedRow):
    side: str
    won: bool


class Summary(TypedDict):
    winner: str
    worlds: str
    rows: list[FinalRow]


WELCOME = NewsKind[Welcome]("welcome")
ODDS = NewsKind[OwnOdds]("odds")
OVERVIEW = NewsKind[NamedTable]("overview")
MORNING = NewsKind[Morning]("morning")
DEATH_SCENE = NewsKind[DeathScene]("death_scene")
MODKILL = NewsKind[Deaths]("modkill")
NO_LYNCH = NewsKind[NoLynch]("no_lynch")
OUT = NewsKind[OwnDeath]("out")
DRAWN_KILL = NewsKind[Target]("drawn_kill")
RESULT = NewsKind[Result]("result")
