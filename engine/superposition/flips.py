"""What a flip does to the worlds."""

from collections import defaultdict
from collections.abc import Sequence

from engine.superposition.grid import Cohorts, union
from engine.superposition.role_keys import rank_of
from engine.superposition.worlds import Classes, Worlds, with_worlds


def where_alive(worlds: Worlds, seat: int) -> Worlds:
    return worlds.keeping(~worlds.dead[seat])


def after_flip(worlds: Worlds, seat: int, role: str) -> Worlds:
    """Keep the worlds that give `seat` this role, which must be possible."""
    rank = rank_of(role)
    if role in worlds.placed:
        worlds = worlds.with_role(seat, role)
    elif rank is None:
        worlds = worlds.as_plain_town(seat)
    elif rank == worlds.ranks[0]:
        worlds = _as_killer(worlds, seat)
    else:
        worlds = _as_partner(worlds, seat)
    worlds = worlds.killing({seat: worlds.all})  # a new copy, which nobody else has seen yet
    worlds.ranks = tuple(other for other in worlds.ranks if other != rank)
    worlds.flipped = {**worlds.flipped, seat: role}
    return worlds


def _as_partner(worlds: Worlds, seat: int) -> Worlds:
    worlds = worlds.keeping(~worlds.killers[seat]).with_side(seat, is_mafia=True)
    partner = list(worlds.partner)
    partner[seat] = 0
    return worlds.changed(partner=partner)


def _as_killer(worlds: Worlds, seat: int) -> Worlds:
    """Each cohort splits over who kills next."""
    if not worlds.partners:
        return worlds.keeping(worlds.killers[seat])
    grid = worlds.grid

    def copied(by_seat: Sequence[Cohorts]) -> list[Cohorts]:
        return [grid.for_every_killer(cohorts, seat) for cohorts in by_seat]

    def without_heirs(by_seat: list[Cohorts]) -> tuple[list[Cohorts], Cohorts]:
        """Take each seat out where it is now the killer, and say in which cohorts one was."""
        heirs = [cohorts & killer for cohorts, killer in zip(by_seat, worlds.killers, strict=True)]
        return [cohorts ^ heir for cohorts, heir in zip(by_seat, heirs, strict=True)], union(heirs)

    partner, was_partner = without_heirs(copied(worlds.partner))
    undecided, was_undecided = without_heirs(copied(worlds.undecided))
    classes: Classes = defaultdict(int)
    for (free, missing), cohorts in worlds.classes.items():
        split = grid.for_every_killer(cohorts, seat)
        classes[free, missing] |= split & was_partner
        classes[free - 1, missing - 1] |= split & was_undecided
    return worlds.changed(with_worlds(classes), partner, undecided, copied(worlds.dead))
