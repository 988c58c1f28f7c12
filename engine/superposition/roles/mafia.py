"""The mafia's kill."""

from collections.abc import Mapping

from engine.superposition.worlds import Cohort, Worlds


def after_kills(worlds: Worlds, kills: Mapping[int, int]) -> Worlds | None:
    """Carry out each world's killer's choice. None is a paradox: no world would be left."""
    ways = worlds.ways
    victims = {killer: 1 << target for killer, target in kills.items()}
    kept: list[Cohort] = []
    for killer, cop, mafia, undecided, dead in worlds.cohorts:
        victim = victims[killer]
        undecided &= ~victim
        if not mafia & victim and ways[undecided.bit_count()][mafia.bit_count()]:
            kept.append((killer, cop, mafia, undecided, dead | victim))
    return worlds.keeping(kept) if kept else None
