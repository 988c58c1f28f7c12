"""A game between two events, and its stored form."""

from dataclasses import dataclass, field
from typing import TypedDict

from engine.fields import Json, Roster, read_seed, required
from engine.gods import jobs
from engine.gods.realm import Realm, Story
from engine.house_rules import AUTO_UNVOTE, FIRM_DEADLINES, HouseRule, read_house_rules
from engine.phases import PhaseKey, phase_title
from engine.words import gettext_lazy

STATE_VERSION = 2
SIZES = jobs.SIZES
IDLE_PHASES_FOR_A_TIE = 6

HOUSE_RULES = (
    HouseRule(
        "mafia_win_by_majority",
        False,
        gettext_lazy("Mafia win by outnumbering the rest"),
        gettext_lazy(
            "Otherwise they must be the only ones alive. With this, small games often end on Day 1."
        ),
    ),
    AUTO_UNVOTE,
    FIRM_DEADLINES,
)


class Chapter(TypedDict):
    """What one event did."""

    phase: PhaseKey
    stories: list[Story]  # by god


@dataclass(frozen=True)
class State:
    roster: Roster
    seed: bytes
    by_majority: bool
    realms: tuple[Realm, ...] = ()  # by god; empty until they are appointed
    phases: int = 0  # finished days and nights
    idle: int = 0  # phases in a row with no vote passed and nobody pointing
    modkilled: frozenset[int] = frozenset()
    winners: dict[int, str] = field(default_factory=dict)
    chronicle: tuple[Chapter, ...] = ()
    job_counts: jobs.JobCounts = field(default_factory=lambda: jobs.USUAL)

    @property
    def living(self) -> list[int]:
        return [seat for seat in range(len(self.roster)) if seat not in self.modkilled]

    @property
    def is_day(self) -> bool:
        return self.phases % 2 == 0

    @property
    def number(self) -> int:
        return self.phases // 2 + 1

    @property
    def phase(self) -> PhaseKey:
        return {"kind": "day" if self.is_day else "night", "number": self.number}

    @property
    def phase_name(self) -> str:
        return phase_title(self.phase)

    @property
    def is_tie(self) -> bool:
        return not self.winners and (self.idle >= IDLE_PHASES_FOR_A_TIE or len(self.living) < 2)


def first_state(header: Json) -> State:
    roster = Roster(required(header, "players"))
    counts = jobs.read_job_counts(header, len(roster))
    rules = read_house_rules(header.get("house_rules"), HOUSE_RULES)
    return State(roster, read_seed(header), bool(rules["mafia_win_by_majority"]), job_counts=counts)


def dump_state(state: State) -> Json:
    return {
        "version": STATE_VERSION,
        "realms": [realm.to_json() for realm in state.realms],
        "phases": state.phases,
        "idle": state.idle,
        "modkilled": sorted(state.modkilled),
        "winners": [[god, side] for god, side in state.winners.items()],
        "chronicle": list(state.chronicle),
    }


def load_state(header: Json, stored: Json) -> State | None:
    if stored.get("version") != STATE_VERSION:
        return None
    first = first_state(header)
    return State(
        first.roster,
        first.seed,
        first.by_majority,
        tuple(map(Realm.from_json, stored["realms"])),
        stored["phases"],
        stored["idle"],
        frozenset(stored["modkilled"]),
        dict(stored["winners"]),
        tuple(stored["chronicle"]),
        first.job_counts,
    )
