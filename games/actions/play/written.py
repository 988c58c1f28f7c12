"""What the site writes in a player's name: a bot's remarks, and the votes of the button.

It is in the game's words, whoever asked, so that a bot's vote looks like anyone's.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.lists import in_a_row, in_words
from engine.talk import Remark
from engine.voting import NO_LYNCH
from games import markup
from games.languages import worded
from games.markup.targets import NO_LYNCH as NO_LYNCH_NAME
from games.reads.loaded import LoadedGame


class Written(NamedTuple):
    text: str
    name_at: list[int]  # where each name starts and ends, so that an account's can be erased


def remarks(loaded: LoadedGame, sentences: Sequence[Remark]) -> Written:
    with worded(loaded.game.wording):
        lines = (
            remark.line.format(
                name=_place(remark.about), names=in_words(map(_place, remark.listed))
            )
            for remark in sentences
        )
        return _with_names(loaded, in_a_row(lines))


def vote(
    loaded: LoadedGame, candidate: int | None, unvote_first: bool = False, line: str = ""
) -> Written:
    """The ballot is its last line. In a bot's `line`, "{name}" stands for the candidate."""
    name = NO_LYNCH_NAME if candidate == NO_LYNCH else _place(candidate)
    with worded(loaded.game.wording):
        ballot = markup.ballot(None if candidate is None else name, unvote_first)
    return _with_names(loaded, f"{line.format(name=name)}\n{ballot}" if line else ballot)


def _place(seat: int | None) -> str:
    return f"{{{seat}}}"


def _with_names(loaded: LoadedGame, with_places: str) -> Written:
    text, *rest = re.split(r"\{(\d+)\}", with_places)
    name_at = []
    for number, following in zip(rest[::2], rest[1::2], strict=True):
        name = markup.escape(loaded.name_of(int(number)))
        name_at += [len(text), len(text) + len(name)]
        text += name + following
    return Written(text, name_at)
