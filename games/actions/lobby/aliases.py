"""Aliases for an anonymous game. Each names its seat's face: "Fox", or "Gold Fox".

They are names, so they are worded once, in the words in force when they are drawn.
"""

import hmac
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeVar

from games.faces import COLOURS, LOOK_NAMES, LOOKS, Face
from games.names import look_alike

_Item = TypeVar("_Item", int, str)
# Players use these words for the mafia and for followers, often beside a vote.
_JARGON = ("wolf", "sheep")


@dataclass(frozen=True)
class Alias:
    name: str
    face: Face


def in_drawn_order(seed: bytes, purpose: str, items: Iterable[_Item]) -> list[_Item]:
    """One purpose's order says nothing of another's, of the seed, or of the game's own draws."""

    def lot(item: _Item) -> bytes:
        return hmac.digest(seed, f"anonymous game: {purpose}: {item}".encode(), "sha256")

    return sorted(items, key=lot)


def draw_aliases(seed: bytes, own_names: Collection[str]) -> list[Alias]:
    """One for each name. They are single words while there are creatures enough."""
    looks = in_drawn_order(seed, "looks", (look for look in LOOKS if look not in _JARGON))
    colours = in_drawn_order(seed, "colours", COLOURS)
    # A vote for a player who is really called Fox mustn't land on someone else.
    words = [word for name in own_names for word in (name, *name.split())]
    unclaimed = [look for look in looks if not look_alike(str(LOOK_NAMES[look]), words)]
    if len(unclaimed) * len(colours) >= len(own_names):
        looks = unclaimed
    aliases = []
    for number in range(len(own_names)):
        lap, place = divmod(number, len(looks))
        face = Face(looks[place], colours[(place + lap) % len(colours)])
        name = face.creature if len(own_names) <= len(looks) else str(face)
        aliases.append(Alias(name.title(), face))
    return aliases
