"""Posting a bot's remark. It is never read for votes or calls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from engine.lists import in_words
from engine.talk import Remark
from games import markup
from games.actions.play.vote import post_count_if_due
from games.actions.seats.activity import note_post
from games.actions.update import GameUpdate
from games.models import Post, Seat
from games.reads.loaded import LoadedGame
from games.reads.permissions import check_may_talk


@dataclass(frozen=True)
class Saying:
    """A step that makes one post."""

    cue: str
    sentences: Sequence[Remark]
    answers: int | None = None  # a post's number

    def text(self, loaded: LoadedGame) -> str:
        return _with_names(loaded, self.sentences)[0]

    def __call__(self, update: GameUpdate, seat: Seat) -> None:
        check_may_talk(update, seat)
        text, name_at = _with_names(update, self.sentences)
        post = update.add_post(
            Post.Kind.PLAYER,
            seat=seat,
            tenure=seat.tenure,
            text=text,
            data={"cue": self.cue, "answers": self.answers, "name_at": name_at},
        )
        note_post(update, seat, post)
        post_count_if_due(update, post)


def _with_names(loaded: LoadedGame, sentences: Sequence[Remark]) -> tuple[str, list[int]]:
    """Also where each name starts and ends, so that a deleted account's can be erased."""
    lines = (
        remark.line.format(name=f"{{{remark.about}}}", names=in_words(_places(remark.listed)))
        for remark in sentences
    )
    text, *rest = re.split(r"\{(\d+)\}", " ".join(lines))
    name_at = []
    for number, following in zip(rest[::2], rest[1::2], strict=True):
        name = markup.escape(loaded.name_of(int(number)))
        name_at += [len(text), len(text) + len(name)]
        text += name + following
    return text, name_at


def _places(seats: Sequence[int]) -> list[str]:
    return [f"{{{seat}}}" for seat in seats]
