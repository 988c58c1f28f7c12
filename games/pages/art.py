"""Which picture to show. A theme's folder in static/art/ holds only those that differ."""

from functools import cache

from django.contrib.staticfiles import finders

from games.languages import wording


def themed(name: str, usual_folder: str = "art") -> str:
    """The static path of a picture, in the theme that is in force."""
    own = f"art/{wording().theme}/{name}"
    return own if _exists(own) else f"{usual_folder}/{name}"


def of_role(role: str, side: str) -> str:
    """A role with none of its own, such as a mafia rank, has its side's."""
    if not _exists(f"art/roles/{role}.svg"):
        role = "mafia" if side == "mafia" else "townie"
    return themed(f"roles/{role}.svg")


@cache
def _exists(path: str) -> bool:
    return finders.find(path) is not None
