"""The review's sentences about deaths, and about kills that came to nothing."""

from collections.abc import Mapping, Sequence

from engine.lists import in_words
from engine.superposition.fates import Fate


def counted_worlds(count: int) -> str:
    return f"{count:,} world{'' if count == 1 else 's'}"


def why_dead(causes: Mapping[Fate, int], names: Sequence[str]) -> str:
    """`causes` gives the worlds in which each fate was the one that killed."""
    if len(causes) == 1:
        (only,) = causes
        return f"{_cause(only, names, opens=True)}."
    story = "; ".join(
        f"{_cause(fate, names)} ({counted_worlds(count)})" for fate, count in causes.items()
    )
    if any(fate.role for fate in causes):
        return f"The cause differed from world to world: {story}."
    return f"Whoever the killer was, they had got there: {story}."


def why_spared(fate: Fate, names: Sequence[str]) -> str:
    if fate.role:
        reason = fate.role.saving.format_map(_blanks(fate, names))
        return f"{names[fate.victim]} would have died on {fate.when}, but {reason}."
    return (
        f"The kill of {fate.when} was meant for {names[fate.victim]},"
        f" but the killer, {names[fate.chooser]}, was already dead."
    )


def _cause(fate: Fate, names: Sequence[str], opens: bool = False) -> str:
    if fate.role:
        return fate.role.fatal.format_map(_blanks(fate, names))
    killer = names[fate.chooser]
    victim = names[fate.victim]
    if fate.drawn:
        return f"{'A' if opens else 'a'} kill drawn for {killer} fell on {victim} on {fate.when}"
    return f"{killer} chose to kill {victim} on {fate.when}"


def _blanks(fate: Fate, names: Sequence[str]) -> dict[str, str]:
    return {
        "name": names[fate.chooser],
        "victim": names[fate.victim],
        "targets": in_words(names[seat] for seat in fate.targets),
        "others": in_words(names[seat] for seat in fate.targets if seat != fate.victim),
        "when": fate.when,
    }
