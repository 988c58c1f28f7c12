"""The worlds that remain, counted by cohorts and never listed. See docs/cohorts.md."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import comb, factorial, perm
from typing import NamedTuple

from engine.superposition.grid import Cohorts, Grid, grid_of, union
from engine.superposition.role_keys import COP, MAFIA, TOWN, TOWNIE, mafia_role, rank_of

Classes = dict[tuple[int, int], Cohorts]
"""Cohorts of equal weight, by how many seats are undecided and how many partners are missing."""

Weights = list[tuple[int, Cohorts]]


class Cohort(NamedTuple):
    """One cohort, spelled out."""

    killer: int | None
    holders: dict[str, int]  # of the placed roles
    mafia: list[int]
    undecided: list[int]
    dead: list[int]


@dataclass(frozen=True)
class Table:
    """For each seat, the number of worlds in which it is each of these."""

    worlds: int
    mafia: list[int]
    killer: list[int]
    dead: list[int]
    roles: dict[str, list[int]]  # the game's town roles, but for the townie

    @property
    def cop(self) -> list[int]:
        return self.roles.get(COP) or [0] * len(self.mafia)


@dataclass
class Worlds:
    """Never changed in place. It isn't frozen, as that makes each of its many copies slower."""

    players: int
    roles: tuple[str, ...]  # the town roles besides the townie, in the order that draws use
    placed: tuple[str, ...]  # those whose holder a cohort fixes
    ranks: tuple[int, ...]  # those that haven't flipped; the first is the killer's
    classes: Classes  # every cohort that is left. None is without a world.
    # For each seat, the cohorts in which it is each of these. They may hold removed cohorts too.
    partner: Sequence[Cohorts]  # surely mafia, and neither the killer nor out
    undecided: Sequence[Cohorts]  # the missing partners are any of these
    dead: Sequence[Cohorts]
    flipped: dict[int, str] = field(default_factory=dict)
    supposed: dict[int, str] = field(default_factory=dict)  # living holders of unplaced roles

    @classmethod
    def every_deal(
        cls, players: int, mafia: int, roles: tuple[str, ...], placed: tuple[str, ...]
    ) -> "Worlds":
        grid = grid_of(players, len(placed))
        possible = (1 << grid.size) - 1
        undecided = []
        for by_digit in zip(*grid.digits, strict=True):
            taken = 0
            for cohorts in by_digit:
                possible &= ~(taken & cohorts)  # nobody has two roles
                taken |= cohorts
            undecided.append(possible & ~taken)
        classes = {(players - 1 - len(placed), mafia - 1): possible}
        nowhere = [0] * players
        ranks = tuple(range(1, mafia + 1))
        return cls(players, roles, placed, ranks, classes, nowhere, undecided, nowhere)

    # Sets of cohorts

    @property
    def grid(self) -> Grid:
        return grid_of(self.players, len(self.placed))

    @property
    def all(self) -> Cohorts:
        return union(self.classes.values())

    @property
    def killers(self) -> Sequence[Cohorts]:
        """For each seat, the cohorts in which it is the killer."""
        return self.grid.digits[0] if self.ranks else [0] * self.players

    def holders(self, role: str) -> Sequence[Cohorts]:
        """For each seat, the cohorts in which it has a placed role. None, if the game lacks it."""
        if role not in self.roles:
            return [0] * self.players
        return self.grid.digits[1 + self.placed.index(role)]

    def surely_mafia(self, seat: int) -> Cohorts:
        if seat in self.flipped:
            return self.all if rank_of(self.flipped[seat]) else 0
        return self.killers[seat] | self.partner[seat]

    # Changes

    def changed(
        self,
        classes: Classes | None = None,
        partner: Sequence[Cohorts] | None = None,
        undecided: Sequence[Cohorts] | None = None,
        dead: Sequence[Cohorts] | None = None,
    ) -> "Worlds":
        """A copy with other sets. `dataclasses.replace` would cost more than a small night does."""
        return Worlds(
            self.players,
            self.roles,
            self.placed,
            self.ranks,
            self.classes if classes is None else classes,
            partner or self.partner,
            undecided or self.undecided,
            dead or self.dead,
            self.flipped,
            self.supposed,
        )

    def keeping(self, cohorts: Cohorts) -> "Worlds":
        classes = {key: kept for key, held in self.classes.items() if (kept := held & cohorts)}
        return self.changed(classes)

    def killing(self, victims: Mapping[int, Cohorts]) -> "Worlds":
        dead = list(self.dead)
        for seat, cohorts in victims.items():
            dead[seat] |= cohorts
        return self.changed(dead=dead)

    def with_sides(self, town: Mapping[int, Cohorts], mafia: Mapping[int, Cohorts]) -> "Worlds":
        """Keep the worlds where each seat is on that side in the cohorts given for it.

        No cohort may be given twice.
        """
        partner = list(self.partner)
        undecided = list(self.undecided)
        wrong = 0
        cleared = 0
        caught = 0
        for seat, cohorts in town.items():
            wrong |= cohorts & self.surely_mafia(seat)
            settled = cohorts & undecided[seat]
            undecided[seat] ^= settled
            cleared |= settled
        for seat, cohorts in mafia.items():
            settled = cohorts & undecided[seat]
            wrong |= cohorts & ~(settled | self.surely_mafia(seat))
            undecided[seat] ^= settled
            partner[seat] |= settled
            caught |= settled
        unchanged = ~(wrong | cleared | caught)
        classes: Classes = defaultdict(int)
        for (free, missing), cohorts in self.classes.items():
            classes[free, missing] |= cohorts & unchanged
            classes[free - 1, missing] |= cohorts & cleared
            classes[free - 1, missing - 1] |= cohorts & caught
        return self.changed(with_worlds(classes), partner, undecided)

    def with_side(self, seat: int, is_mafia: bool) -> "Worlds":
        everywhere = {seat: self.all}
        return self.with_sides({}, everywhere) if is_mafia else self.with_sides(everywhere, {})

    def as_plain_town(self, seat: int) -> "Worlds":
        """Keep the worlds where a seat is town, and has no placed role."""
        placed = union(self.holders(role)[seat] for role in self.placed)
        return self.keeping(~placed).with_side(seat, is_mafia=False)

    def with_role(self, seat: int, role: str) -> "Worlds":
        """Keep the worlds where a seat has one of `roles`. There may be none."""
        if role in self.placed:
            return self.keeping(self.holders(role)[seat])
        known = self.flipped | self.supposed
        if seat in known or role not in self.unplaced:
            return self if known.get(seat) == role else self.keeping(0)
        return replace(self.as_plain_town(seat), supposed={**self.supposed, seat: role})

    # Counting

    @property
    def partners(self) -> int:
        """How many mafia are left besides the killer."""
        return max(len(self.ranks) - 1, 0)

    @property
    def rankings(self) -> int:
        """How many worlds share one set of partners, and differ only in their ranks."""
        return factorial(self.partners)

    @property
    def unplaced(self) -> list[str]:
        """The roles that are dealt evenly among the plain town of a cohort."""
        known = (*self.placed, *self.flipped.values(), *self.supposed.values())
        return [role for role in self.roles if role not in known]

    @property
    def plain_town(self) -> int:
        """How many living seats are townies, or have one of `unplaced`, in every world."""
        placed = set(self.placed).difference(self.flipped.values())
        return self.players - sum(map(len, (self.flipped, self.ranks, placed, self.supposed)))

    @property
    def arrangements(self) -> int:
        """How many worlds share one cohort and one set of partners."""
        if self.roles == self.placed:
            return self.rankings
        return self.rankings * perm(self.plain_town, len(self.unplaced))

    @cached_property
    def living(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.flipped]

    @cached_property
    def _weights(self) -> tuple[Weights, Weights]:
        """The worlds in one cohort of each class, and those where one undecided seat is mafia."""
        each = self.arrangements
        weights = []
        shares = []
        for (free, missing), cohorts in self.classes.items():
            weight = comb(free, missing) * each
            weights.append((weight, cohorts))
            if missing:
                shares.append((weight * missing // free, cohorts))
        return weights, shares

    def count(self, cohorts: Cohorts) -> int:
        """The worlds that are left in these cohorts."""
        return _weighed(cohorts, self._weights[0])

    def sides_of(self, seat: int, cohorts: Cohorts) -> dict[str, int]:
        """The worlds of these cohorts in which a seat is on each side."""
        mafia = self.count_mafia(seat, cohorts)
        return {TOWN: self.count(cohorts) - mafia, MAFIA: mafia}

    def count_mafia(self, seat: int, cohorts: Cohorts) -> int:
        weights, shares = self._weights
        surely = _weighed(cohorts & self.surely_mafia(seat), weights)
        return surely + _weighed(cohorts & self.undecided[seat], shares)

    @cached_property
    def table(self) -> Table:
        weights, shares = self._weights
        left = self.all
        total = _weighed(left, weights)

        def column(by_seat: Sequence[Cohorts], weights: Weights = weights) -> list[int]:
            return [_weighed(kept, weights) if (kept := held & left) else 0 for held in by_seat]

        killer = column(self.killers)
        parts = zip(killer, column(self.partner), column(self.undecided, shares), strict=True)
        mafia = list(map(sum, parts))
        for seat, role in self.flipped.items():
            mafia[seat] = total if rank_of(role) else 0
        roles = {role: column(self.holders(role)) for role in self.placed}
        for role in self.roles:
            if role not in roles:
                placed = [roles[other] for other in self.placed]
                roles[role] = self._unplaced_column(role, total, [mafia, *placed])
        in_order = {role: roles[role] for role in self.roles}
        flipped = self.flipped
        dead = [
            total if seat in flipped else _weighed(cohorts & left, weights)
            for seat, cohorts in enumerate(self.dead)
        ]
        return Table(total, mafia, killer, dead, in_order)

    def _unplaced_column(self, role: str, total: int, taken: list[list[int]]) -> list[int]:
        known = self.flipped | self.supposed
        if role in known.values():
            return [total if known.get(seat) == role else 0 for seat in range(self.players)]
        plain_town = self.plain_town
        return [
            0 if seat in known else (total - sum(otherwise)) // plain_town
            for seat, otherwise in enumerate(zip(*taken, strict=True))
        ]

    def first_dead_everywhere(self) -> int | None:
        """The lowest living seat that is dead in every world."""
        left = self.all
        return next((seat for seat in self.living if self.dead[seat] & left == left), None)

    def roles_of(self, seat: int) -> dict[str, int]:
        """The worlds in which a living seat has each role, in the order that draws use."""
        table = self.table
        mafia = table.mafia[seat]
        killer = table.killer[seat]
        special = {role: column[seat] for role, column in table.roles.items()}
        roles = {TOWNIE: table.worlds - mafia - sum(special.values()), **special}
        for place, rank in enumerate(self.ranks):
            roles[mafia_role(rank)] = (mafia - killer) // self.partners if place else killer
        return roles

    def only_role(self, seat: int) -> str | None:
        if seat in self.flipped:
            return self.flipped[seat]
        table = self.table
        if 0 < table.mafia[seat] < table.worlds:
            return None
        if table.mafia[seat]:
            if table.killer[seat] == table.worlds:
                return mafia_role(self.ranks[0])
            is_last_partner = self.partners == 1 and not table.killer[seat]
            return mafia_role(self.ranks[1]) if is_last_partner else None
        for role, column in table.roles.items():
            if column[seat]:
                return role if column[seat] == table.worlds else None
        return TOWNIE

    def cohort_of(self, world: int) -> tuple[Cohort, int]:
        """The cohort of a world, counting from 0, and how many of its worlds come earlier."""

        def worlds_before(number: int) -> int:
            return self.count((1 << number) - 1)

        def seats(by_seat: Sequence[Cohorts]) -> list[int]:
            return [seat for seat, cohorts in enumerate(by_seat) if cohorts >> number & 1]

        number = bisect_right(range(self.grid.size), world, key=worlds_before) - 1
        killer, *holders = self.grid.seats_of(number)
        cohort = Cohort(
            killer if self.ranks else None,
            dict(zip(self.placed, holders, strict=True)),
            seats(self.partner),
            seats(self.undecided),
            seats(self.dead),
        )
        return cohort, world - worlds_before(number)


def with_worlds(classes: Classes) -> Classes:
    return {
        (free, missing): cohorts
        for (free, missing), cohorts in classes.items()
        if cohorts and 0 <= missing <= free
    }


def _weighed(cohorts: Cohorts, weights: Weights) -> int:
    total = 0
    if cohorts:
        for weight, members in weights:
            total += weight * (cohorts & members).bit_count()
    return total
