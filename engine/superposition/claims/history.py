"""All that is public of a game. Two games that differ only in secrets have the same history."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from engine.contract import News
from engine.draws import SEED_BYTES
from engine.fields import Json
from engine.odds import Odds, worded
from engine.superposition import shapes
from engine.superposition.forms import KILL
from engine.superposition.roles.table import ROLES
from engine.superposition.setup import Setup, read_setup, record_keys

Kind = Literal["night", "lynch", "no_lynch", "modkill"]

Shown = float
"""Odds as a scoreboard shows them, in thousandths. Only these two aren't whole numbers:"""
BARELY = 0.5  # "<0.1%"
NEARLY = 999.5  # ">99.9%"


class Row(NamedTuple):
    """A player's odds on one morning."""

    mafia: Shown
    dead: Shown


class Line(NamedTuple):
    """A row of a scoreboard, with whatever else it carries."""

    row: Row
    seat: int | None = None  # if named, or numbered and out
    number: int | None = None  # if numbered
    town: Shown | None = None  # it says more than `row` only where a half was rounded up


@dataclass(frozen=True)
class Event:
    kind: Kind
    flips: Mapping[int, str] = field(default_factory=dict)  # in order
    player: int | None = None  # who was voted out, drawn by lot or modkilled
    by_lot: bool = False
    paradox: bool | None = None  # None if it wasn't said
    scoreboard: Sequence[Line] = ()  # of the morning after a night, in the order shown
    numbers: Mapping[int, int] = field(default_factory=dict)  # the rows of those who flipped


class Cell(NamedTuple):
    """One question, put to one seat on one night."""

    seat: int
    night: int
    key: str  # KILL, or a role's key: "cop", "doctor", "hunter", "cupid"


class Ask(NamedTuple):
    """What a cell takes. A doctor also can't repeat the night before: see `story.barred`."""

    cell: Cell
    options: tuple[int, ...]
    size: int  # how many different seats an answer names: two lovers, and otherwise one
    is_optional: bool  # nobody is an answer too. Only a kill isn't.


@dataclass(frozen=True)
class History:
    setup: Setup  # its seed is blank, and on the site its names are the seats' numbers
    events: Sequence[Event] = ()

    @property
    def seats(self) -> range:
        return range(len(self.setup.roster))

    @cached_property
    def nights(self) -> list[int]:
        """For each finished night, its place in `events`."""
        return [place for place, event in enumerate(self.events) if event.kind == "night"]

    def flipped(self, before: int | None = None) -> dict[int, str]:
        """The roles of those who were out before the event at this place, or are now."""
        return {seat: role for event in self.events[:before] for seat, role in event.flips.items()}

    def living(self, before: int | None = None) -> list[int]:
        out = self.flipped(before)
        return [seat for seat in self.seats if seat not in out]

    def scoreboard(self, night: int) -> Sequence[Line]:
        """That of the morning after a night."""
        return self.events[self.nights[night]].scoreboard

    @cached_property
    def named_numbers(self) -> dict[int, int]:
        """The seat of each numbered row that has been given a name."""
        return {number: seat for event in self.events for seat, number in event.numbers.items()}

    def seat_of(self, line: Line) -> int | None:
        """Whose a line is, if that was public then or has become so."""
        return line.seat if line.number is None else self.named_numbers.get(line.number, line.seat)

    def until(self, events: int) -> "History":
        """As it was after this many events."""
        return History(self.setup, self.events[:events])

    @cached_property
    def asks(self) -> dict[Cell, Ask]:
        """Every question of every finished night, by night, then seat, then the form's order."""
        nights = range(len(self.nights))
        return {ask.cell: ask for night in nights for ask in self._asks_on(night, self.seats)}

    def asks_of(self, seat: int) -> list[Ask]:
        """What a claim asks a seat. It is the same whatever the seat has been told."""
        return [ask for night in range(len(self.nights)) for ask in self._asks_on(night, [seat])]

    def _asks_on(self, night: int, seats: Container[int]) -> Iterable[Ask]:
        living = self.living(self.nights[night])
        gone = self.flipped(self.nights[night]).values()
        has_kills = night > 0 or self.setup.first_night_kills
        roles = [
            role
            for role in self.setup.roles
            if role.key not in gone and role.asks_on(night) and (has_kills or not role.needs_a_kill)
        ]
        for seat in living:
            if seat not in seats:
                continue
            if has_kills:
                others = tuple(other for other in living if other != seat)
                yield Ask(Cell(seat, night, KILL), others, 1, is_optional=False)
            for role in roles:
                options = tuple(role.options(seat, living, ()))
                size = len(role.questions)
                yield Ask(Cell(seat, night, role.key), options, size, is_optional=True)


def question_keys(key: str) -> list[str]:
    """The keys that a night's form has for a cell's key, one for each seat named."""
    return [KILL] if key == KILL else list(ROLES[key].questions)


def seedless_setup(record: Json) -> Setup:
    return read_setup(record | {"seed": bytes(SEED_BYTES).hex()})


def public_setup(size: int, options: Json, house_rules: Json) -> Setup:
    """From a game's `Preset`, or a policy's `Sight`."""
    players = [str(seat) for seat in range(size)]
    return seedless_setup({"players": players, **record_keys(options), "house_rules": house_rules})


def history_of(setup: Setup, news: Iterable[News]) -> History:
    """From `public_setup` and the news told to everyone, oldest first. Other news is skipped."""
    return History(setup, tuple(event for item in news if (event := _event_in(item))))


def _event_in(news: News) -> Event | None:
    if morning := shapes.MORNING.read(news):
        lines = tuple(
            Line(row_of(row), row.get("seat"), row.get("number"), shown(row["town"]))
            for row in morning["scoreboard"]
        )
        return replace(_event("night", morning), paradox=morning["paradox"], scoreboard=lines)
    if scene := shapes.DEATH_SCENE.read(news):
        return replace(_event("lynch", scene), by_lot=scene["by_lot"])
    if modkill := shapes.MODKILL.read(news):
        return _event("modkill", modkill)
    return Event("no_lynch") if news.kind == shapes.NO_LYNCH.key else None


def _event(kind: Kind, told: shapes.Deaths) -> Event:
    deaths = told["deaths"]
    return Event(
        kind,
        {death["seat"]: death["role_key"] for death in deaths},
        player=None if kind == "night" else deaths[0]["seat"],
        numbers={death["seat"]: death["row_number"] for death in deaths if "row_number" in death},
    )


def row_of(told: shapes.Row) -> Row:
    return Row(shown(told["mafia"]), shown(told["dead"]))


def shown(odds: Odds) -> Shown:
    return {"<": BARELY, ">": NEARLY}.get(odds["text"][0], odds["permille"])


def shown_share(part: int, whole: int) -> Shown:
    """The same rounding as `engine.odds.rounded`."""
    if 0 < part * 1000 < whole:
        return BARELY
    if 0 < (whole - part) * 1000 < whole:
        return NEARLY
    return (2000 * part + whole) // (2 * whole)


def as_odds(share: Shown) -> Odds:
    """For the templates and filters that show odds."""
    if share == BARELY:
        return worded({"permille": 1, "beyond": True})
    return worded({"permille": int(share), "beyond": share == NEARLY})
