"""The players of a replay or a lesson. Where there are no seats, faces are dealt in order."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.faces import Face, nth_face
from games.reads.loaded import LoadedGame


@dataclass(frozen=True)
class Character(Face):
    """A face with a name, which the kit's components take in place of a seat."""

    number: int
    name: str


def cast_of(names: Sequence[str], loaded: LoadedGame | None = None) -> list[Character]:
    cast = []
    for number, name in enumerate(names):
        face = loaded.seats[number].face if loaded else nth_face(number)
        cast.append(Character(face.look, face.colour, number, name))
    return cast
