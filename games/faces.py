"""Faces: a creature on a colour, stored as a key such as "fox-gold"."""

from collections.abc import Collection
from dataclasses import dataclass

# In the order of static/art/faces.svg.
LOOKS = (
    "fox", "owl", "cat", "bear", "frog", "rabbit",
    "panda", "lion", "pig", "penguin", "wolf", "chick",
    "raccoon", "monkey", "koala", "tiger", "mouse", "dog",
    "cow", "octopus", "deer", "sheep", "elephant", "crab",
)  # fmt: skip
# None is blue, which is the mod's.
COLOURS = (
    "mint", "gold", "rose", "lime", "lilac", "coral",
    "jade", "plum", "sand", "moss", "berry",
)  # fmt: skip


@dataclass(frozen=True)
class Face:
    look: str
    colour: str

    def __str__(self) -> str:
        return f"{self.colour} {self.look}"

    @property
    def key(self) -> str:
        return f"{self.look}-{self.colour}"

    @classmethod
    def from_key(cls, key: str) -> "Face":
        return cls(*key.split("-"))


def nth_face(number: int) -> Face:
    """The two lengths share no factor, so every pair comes up before any comes again."""
    return Face(LOOKS[number % len(LOOKS)], COLOURS[number % len(COLOURS)])


_EVERY_FACE = [nth_face(number) for number in range(len(LOOKS) * len(COLOURS))]


def free_face(taken: Collection[Face], wanted: Face | None = None) -> Face:
    """The wanted face if nobody has it. Otherwise a creature that nobody has, while one is left."""
    if wanted is not None and wanted not in taken:
        return wanted
    used = {(face.look, face.colour) for face in taken}
    free = [face for face in _EVERY_FACE if (face.look, face.colour) not in used]
    if wanted is not None:
        free = [face for face in free if face.look == wanted.look] or free
    looks_taken = {look for look, _ in used}
    return next((face for face in free if face.look not in looks_taken), free[0])
