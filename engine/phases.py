"""How data names a phase, and what a person calls it."""

from typing import TypedDict

from engine.words import gettext, gettext_noop

_TITLES = {
    "welcome": gettext_noop("Welcome"),
    "setup": gettext_noop("Appointing"),
    "day": gettext_noop("Day {number}"),
    "night": gettext_noop("Night {number}"),
}
_SHORT_TITLES = {
    # Translators: "Welcome", for a chart's axis.
    "welcome": gettext_noop("W{number}"),
    # Translators: "Appointing", for a chart's axis.
    "setup": gettext_noop("A{number}"),
    # Translators: "Day 2", for a chart's axis.
    "day": gettext_noop("D{number}"),
    # Translators: "Night 2", for a chart's axis.
    "night": gettext_noop("N{number}"),
}
NUMBERED = ("day", "night")


class PhaseKey(TypedDict):
    kind: str
    number: int


def phase_title(phase: PhaseKey) -> str:
    return gettext(_TITLES[phase["kind"]]).format_map(phase)


def short_title(phase: PhaseKey) -> str:
    return gettext(_SHORT_TITLES[phase["kind"]]).format_map(phase)
