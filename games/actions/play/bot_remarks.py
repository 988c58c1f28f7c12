"""Posting a bot's remark. It is never read for votes or calls."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.talk import Remark
from games.actions.play import written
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
        return written.remarks(loaded, self.sentences).text

    def __call__(self, update: GameUpdate, seat: Seat) -> None:
        check_may_talk(update, seat)
        text, name_at = written.remarks(update, self.sentences)
        lines = [remark.key for remark in self.sentences if remark.key]
        post = update.add_post(
            Post.Kind.PLAYER,
            seat=seat,
            tenure=seat.tenure,
            text=text,
            data={"cue": self.cue, "answers": self.answers, "name_at": name_at, "lines": lines},
        )
        note_post(update, seat, post)
        post_count_if_due(update, post)
