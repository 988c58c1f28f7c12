"""A game between two events."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from engine.phases import PhaseKey, phase_title
from engine.superposition.grid import Cohorts
from engine.superposition.role_keys import MAFIA, TOWN
from engine.superposition.roles.role import Role, Standing
from engine.superposition.setup import Setup
from engine.superposition.worlds import Worlds


@dataclass(frozen=True)
class State:
    setup: Setup
    worlds: Worlds
    events: int = 0
    phases: int = 0  # finished ones; Night 0 is the first
    quiet: int = 0  # phases in a row with nobody going out, and -1 after a modkill in this one
    modkilled: frozenset[int] = frozenset()
    # What the last morning told each player. Flips since then may have settled more.
    told_not_mafia: frozenset[int] = frozenset()
    told_roles: dict[int, str] = field(default_factory=dict)  # a role, or just MAFIA
    standing: Standing = field(default_factory=dict)
    # Keyed by (player, target).
    results: dict[tuple[int, int], str] = field(default_factory=dict)
    kill_nights: dict[tuple[int, int], int] = field(default_factory=dict)

    @classmethod
    def first(cls, setup: Setup) -> "State":
        players = len(setup.roster)
        return cls(setup, Worlds.every_deal(players, setup.mafia, setup.role_keys, setup.placed))

    @property
    def is_night(self) -> bool:
        return self.phases % 2 == 0

    @property
    def number(self) -> int:
        return (self.phases + 1) // 2

    @property
    def phase(self) -> PhaseKey:
        return {"kind": "night" if self.is_night else "day", "number": self.number}

    @property
    def phase_name(self) -> str:
        return phase_title(self.phase)

    @property
    def has_kills(self) -> bool:
        return self.number > 0 or self.setup.first_night_kills

    def asks(self, role: Role) -> bool:
        return role.asks_on(self.number) and (self.has_kills or not role.needs_a_kill)

    @property
    def last_two_draw(self) -> bool:
        """Whether today has no vote. It keeps its vote if a modkill has brought it down to two."""
        dawned_with_two = len(self.worlds.living) == 2 and self.quiet >= 0
        return self.setup.last_two_draw_lots and not self.is_night and dawned_with_two

    @property
    def lot_due(self) -> bool:
        is_fated = not self.is_night and 0 < 2 * self.setup.fate_after <= self.quiet
        return is_fated or self.last_two_draw

    @cached_property
    def winner(self) -> str | None:
        worlds = self.worlds
        if not worlds.ranks:
            return TOWN
        table = worlds.table
        if any(0 < count < table.worlds for count in table.mafia):
            return None
        return MAFIA if _mafia_rule_everywhere(worlds) else None


def _mafia_rule_everywhere(worlds: Worlds) -> bool:
    """Whether each world has a mafia alive, and no more town than mafia. The sides are settled."""
    left = worlds.all
    with_mafia = 0
    by_lead: dict[int, Cohorts] = {0: left}  # how many more mafia than town are alive so far
    for seat in worlds.living:
        alive = left & ~worlds.dead[seat]
        is_mafia = worlds.table.mafia[seat] > 0
        if is_mafia:
            with_mafia |= alive
        counted: dict[int, Cohorts] = defaultdict(int)
        for lead, cohorts in by_lead.items():
            counted[lead] |= cohorts & ~alive
            counted[lead + (1 if is_mafia else -1)] |= cohorts & alive
        by_lead = {lead: cohorts for lead, cohorts in counted.items() if cohorts}
    return with_mafia == left and min(by_lead) >= 0
