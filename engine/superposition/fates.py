"""Who killed or spared whom, and in which worlds: the evidence behind a review's reasons."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from engine.phases import PhaseKey
from engine.superposition.flips import after_flip
from engine.superposition.grid import Cohorts
from engine.superposition.moves import Night
from engine.superposition.role_keys import rank_of
from engine.superposition.roles.mafia import aimed_at
from engine.superposition.roles.role import Picks, Role, Standing
from engine.superposition.state import State
from engine.superposition.worlds import Worlds

DIED = "died"
SAVED = "saved"
KILLER_DEAD = "killer_dead"


@dataclass(frozen=True)
class Fate:
    """What one seat's choice did to a victim, or failed to do."""

    kind: str
    victim: int
    chooser: int
    step: int
    phase: PhaseKey = field(compare=False)  # that of the step
    role: Role | None = None  # None for the mafia's kill
    targets: tuple[int, ...] = ()
    drawn: bool = False


@dataclass
class Fates:
    """Follows a game's effects, and notes the cohorts in which each fate came about.

    A player dies once in a world, so no cohort has two deaths of the same victim.
    """

    state: State  # from before the move that is being followed
    step: int = 0
    standing: Standing = field(default_factory=dict)
    cohorts: dict[Fate, Cohorts] = field(default_factory=dict)

    def counted(self, worlds: Worlds, kind: str, victim: int | None = None) -> dict[Fate, int]:
        """The fates that are true of some of these worlds, the likeliest first."""
        counts = {
            fate: count
            for fate, cohorts in self.cohorts.items()
            if fate.kind == kind and victim in (None, fate.victim)
            if (count := worlds.count(cohorts))
        }
        return dict(sorted(counts.items(), key=lambda item: -item[1]))

    def note_kills(self, dusk: Worlds, killed: Worlds, night: Night) -> None:
        for killer, victim in night.kills.items():
            at_stake = dusk.killers[killer] & killed.all & ~dusk.dead[victim]
            drawn = killer in night.drawn_kills
            died = at_stake & killed.dead[victim]
            self._note(DIED, victim, killer, died, drawn=drawn)
            self._note(KILLER_DEAD, victim, killer, at_stake & dusk.dead[killer], drawn=drawn)
        aimed = aimed_at(dusk, night.kills)
        for role in self.state.setup.roles:
            spared = {
                seat: safe & aimed.get(seat, 0) & killed.all & ~dusk.dead[seat]
                for seat, safe in role.shields(dusk, self.picks(role)).items()
            }
            self._credit(SAVED, role, dusk, spared)

    def note_deaths(self, role: Role, before: Worlds, after: Worlds) -> None:
        """Put down to a role whatever deaths `after` has that `before` hadn't."""
        left = after.all
        died = {seat: after.dead[seat] & ~before.dead[seat] & left for seat in after.living}
        self._credit(DIED, role, after, died)

    def followed(self, worlds: Worlds) -> Worlds:
        for role in self.state.setup.roles:
            before = worlds
            worlds = role.follow(before, self.picks(role))
            self.note_deaths(role, before, worlds)
        return worlds

    def gone_out(self, worlds: Worlds, seat: int, flip: str, modkilled: bool) -> Worlds:
        if worlds.partners and rank_of(flip) == worlds.ranks[0]:
            # The cohorts are numbered anew, by who kills next.
            self.cohorts = {
                fate: copied
                for fate, cohorts in self.cohorts.items()
                if (copied := worlds.grid.for_every_killer(cohorts, seat))
            }
        worlds = after_flip(worlds, seat, flip)
        for role in self.state.setup.roles:
            if role.key == flip and not modkilled:
                before = worlds
                worlds = role.on_flip(before, seat, self.picks(role))
                self.note_deaths(role, before, worlds)
        return self.followed(worlds)

    def picks(self, role: Role) -> Picks:
        return self.standing.get(role.key, {})

    def _credit(self, kind: str, role: Role, worlds: Worlds, hit: Mapping[int, Cohorts]) -> None:
        for victim, cohorts in hit.items():
            if not cohorts:
                continue
            for chooser, held in _holders(role, worlds):
                targets = self.picks(role).get(chooser, ())
                self._note(kind, victim, chooser, cohorts & held, role, targets)

    def _note(
        self,
        kind: str,
        victim: int,
        chooser: int,
        cohorts: Cohorts,
        role: Role | None = None,
        targets: tuple[int, ...] = (),
        drawn: bool = False,
    ) -> None:
        if cohorts:
            fate = Fate(kind, victim, chooser, self.step, self.state.phase, role, targets, drawn)
            self.cohorts[fate] = self.cohorts.get(fate, 0) | cohorts


def _holders(role: Role, worlds: Worlds) -> Iterator[tuple[int, Cohorts]]:
    """A role with no place does nothing until it has flipped."""
    if role.is_placed:
        return enumerate(worlds.holders(role.key))
    return ((seat, worlds.all) for seat, flip in worlds.flipped.items() if flip == role.key)
