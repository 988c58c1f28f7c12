"""The words for a death, or a kill that came to nothing. A role brings its own."""

from collections.abc import Sequence

from engine.lists import in_words
from engine.phases import phase_title
from engine.superposition.fates import DIED
from engine.superposition.review_shapes import Fate
from engine.superposition.roles.table import ROLES
from engine.words import gettext


def sentence(fate: Fate, names: Sequence[str]) -> str:
    if fate["role"]:
        role = ROLES[fate["role"]]
        pattern = role.fatal if fate["kind"] == DIED else role.saving
    elif fate["kind"] != DIED:
        pattern = gettext(
            "The kill of {phase} was meant for {victim},"
            " but the killer, {player}, was already dead."
        )
    elif fate["drawn"]:
        # Translators: the player named no target, so one was picked at random.
        pattern = gettext("A kill drawn for {player} fell on {victim} on {phase}.")
    else:
        pattern = gettext("{player} chose to kill {victim} on {phase}.")
    return _filled(pattern, fate, names)


def caption(fate: Fate, names: Sequence[str]) -> str:
    if fate["role"]:
        return _filled(ROLES[fate["role"]].fatal_label, fate, names)
    return _filled(gettext("killed by {player} on {phase}"), fate, names)


def _filled(pattern: str, fate: Fate, names: Sequence[str]) -> str:
    return pattern.format(
        player=names[fate["chooser"]],
        victim=names[fate["victim"]],
        targets=in_words(names[seat] for seat in fate["targets"]),
        others=in_words(names[seat] for seat in fate["targets"] if seat != fate["victim"]),
        phase=phase_title(fate["phase"]),
    )
