"""Faces: a creature on a colour, stored as a key such as "fox-gold"."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain

from django.utils.translation import pgettext, pgettext_lazy

# In the order of static/art/faces.svg.
LOOK_NAMES = {
    "fox": pgettext_lazy("creature", "fox"),
    "owl": pgettext_lazy("creature", "owl"),
    "cat": pgettext_lazy("creature", "cat"),
    "bear": pgettext_lazy("creature", "bear"),
    "frog": pgettext_lazy("creature", "frog"),
    "rabbit": pgettext_lazy("creature", "rabbit"),
    "panda": pgettext_lazy("creature", "panda"),
    "lion": pgettext_lazy("creature", "lion"),
    "pig": pgettext_lazy("creature", "pig"),
    "penguin": pgettext_lazy("creature", "penguin"),
    "wolf": pgettext_lazy("creature", "wolf"),
    "chick": pgettext_lazy("creature", "chick"),
    "raccoon": pgettext_lazy("creature", "raccoon"),
    "monkey": pgettext_lazy("creature", "monkey"),
    "koala": pgettext_lazy("creature", "koala"),
    "tiger": pgettext_lazy("creature", "tiger"),
    "mouse": pgettext_lazy("creature", "mouse"),
    "dog": pgettext_lazy("creature", "dog"),
    "cow": pgettext_lazy("creature", "cow"),
    "octopus": pgettext_lazy("creature", "octopus"),
    "deer": pgettext_lazy("creature", "deer"),
    "sheep": pgettext_lazy("creature", "sheep"),
    "elephant": pgettext_lazy("creature", "elephant"),
    "crab": pgettext_lazy("creature", "crab"),
}
LOOKS = tuple(LOOK_NAMES)
# None is blue, which is the mod's.
COLOUR_NAMES = {
    "mint": pgettext_lazy("colour", "mint"),
    "gold": pgettext_lazy("colour", "gold"),
    "rose": pgettext_lazy("colour", "rose"),
    "lime": pgettext_lazy("colour", "lime"),
    "lilac": pgettext_lazy("colour", "lilac"),
    "coral": pgettext_lazy("colour", "coral"),
    "jade": pgettext_lazy("colour", "jade"),
    "plum": pgettext_lazy("colour", "plum"),
    "sand": pgettext_lazy("colour", "sand"),
    "moss": pgettext_lazy("colour", "moss"),
    "berry": pgettext_lazy("colour", "berry"),
}
COLOURS = tuple(COLOUR_NAMES)


@dataclass(frozen=True)
class Face:
    look: str
    colour: str

    def __str__(self) -> str:
        # Translators: such as "gold fox". It may serve as a player's alias, so keep it short.
        pattern = pgettext("a face", "{colour} {creature}")
        return pattern.format(colour=COLOUR_NAMES[self.colour], creature=self.creature)

    @property
    def creature(self) -> str:
        return str(LOOK_NAMES[self.look])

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
    unseen = set(LOOKS) - {look for look, _ in used}
    alike = (face for face in _EVERY_FACE if face.look == wanted.look) if wanted else ()
    new = (face for face in _EVERY_FACE if face.look in unseen) if unseen else ()
    preferred = chain(alike, new, _EVERY_FACE)
    return next(face for face in preferred if (face.look, face.colour) not in used)
