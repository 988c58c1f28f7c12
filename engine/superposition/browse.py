"""Looking through the worlds that are left, without listing them all."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from math import comb, factorial

from engine.errors import RuleError, quoted
from engine.fields import Json
from engine.superposition.news import named_table
from engine.superposition.role_keys import MAFIA, TOWN, mafia_role, rank_of
from engine.superposition.roles.table import ROLES, role_title
from engine.superposition.state import State
from engine.superposition.worlds import Cohort, Worlds


def claims_about(roles: Iterable[str]) -> tuple[str, ...]:
    """What a player can be supposed to be, where there are these roles."""
    return (MAFIA, TOWN, *roles, "dead", "alive")


def suppose(worlds: Worlds, seat: int, claim: str) -> Worlds:
    """Keep the worlds in which `claim` is true of `seat`. There may be none."""
    if claim not in (claims := claims_about(ROLES)):
        raise RuleError(f"a player can be supposed {', '.join(claims)}, not {quoted(claim)}")
    if claim in ("dead", "alive"):
        return worlds.keeping(worlds.dead[seat] if claim == "dead" else ~worlds.dead[seat])
    if claim in (MAFIA, TOWN):
        return worlds.with_side(seat, claim == MAFIA)
    return worlds.with_role(seat, claim)


def browse(state: State, claims: Sequence[tuple[int, str]], first: int, size: int) -> Json:
    worlds = state.worlds
    names = state.setup.roster.names
    for seat, claim in claims:
        worlds = suppose(worlds, seat, claim)
    total = worlds.table.worlds
    listed = [
        {
            "number": first + offset + 1,
            "mafia": [[names[s], role_title(r)] for s, r in roles.items() if rank_of(r)],
            "town": [[names[s], role_title(r)] for s, r in roles.items() if not rank_of(r)],
            "dead": [names[seat] for seat in dead],
        }
        for offset, (roles, dead) in enumerate(worlds_from(worlds, first, size))
    ]
    rows = named_table(replace(state, worlds=worlds))["rows"] if total else []
    named = [{**row, "name": names[row["seat"]]} for row in rows]
    offered = claims_about(worlds.roles)
    return {"claims": offered, "total": total, "rows": named, "worlds": listed}


def worlds_from(
    worlds: Worlds, first: int, size: int
) -> Iterator[tuple[dict[int, str], list[int]]]:
    """Each world's special roles, and who is dead in it without being out."""
    for number in range(first, min(first + size, worlds.table.worlds)):
        cohort, offset = worlds.cohort_of(number)
        which, arrangement = divmod(offset, worlds.arrangements)
        needed = worlds.partners - len(cohort.mafia)
        partners = sorted([*cohort.mafia, *_combination(cohort.undecided, needed, which)])
        order = arrangement % worlds.rankings
        ranked = [] if cohort.killer is None else [cohort.killer, *_permutation(partners, order)]
        roles = {seat: role for seat, role in worlds.flipped.items() if rank_of(role)}
        roles |= dict(zip(ranked, map(mafia_role, worlds.ranks), strict=True))
        roles = dict(sorted(roles.items(), key=lambda item: rank_of(item[1]) or 0))
        roles |= _town_roles(worlds, cohort, roles, arrangement // worlds.rankings)
        yield roles, [seat for seat in cohort.dead if seat not in worlds.flipped]


def _town_roles(worlds: Worlds, cohort: Cohort, mafia: Container[int], deal: int) -> dict[int, str]:
    """`deal` numbers the ways to give the unplaced roles to the plain town."""
    known = worlds.flipped | worlds.supposed
    holders = {role: seat for seat, role in known.items()} | cohort.holders
    plain = [seat for seat in worlds.living if seat not in mafia and seat not in holders.values()]
    for role in worlds.unplaced:
        deal, place = divmod(deal, len(plain))
        holders[role] = plain.pop(place)
    return {holders[role]: role for role in worlds.roles}


def _combination(seats: list[int], size: int, number: int) -> Iterator[int]:
    left = len(seats)
    for seat in seats:
        left -= 1
        with_seat = comb(left, size - 1) if size else 0
        if number < with_seat:
            size -= 1
            yield seat
        else:
            number -= with_seat


def _permutation(seats: list[int], number: int) -> Iterator[int]:
    while seats:
        place, number = divmod(number, factorial(len(seats) - 1))
        yield seats.pop(place)
