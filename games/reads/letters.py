"""A letter is a message that tells of the game somewhere else: on Discord, or sent by a mod."""

from dataclasses import dataclass, field
from hashlib import sha256

from games.models import Event, Phase, Post, Seat
from games.reads.loaded import LoadedGame

OPENING = "opening"
REPLACEMENT = "replacement"


@dataclass
class Letter:
    """What one message holds. With no seat, it is for everyone."""

    post: Post
    seat: Seat | None = None
    news: list[Event] = field(default_factory=list)
    phase: Phase | None = None  # whose start it tells of, or whose form it asks for
    link: str = ""  # the path of the seat's link
    is_overtaken: bool = False  # a newcomer's letter, once the seat has been told more

    @property
    def key(self) -> str:
        return f"{self.post.number}-{self.seat.number if self.seat else 'all'}"

    @property
    def marks(self) -> set[str]:
        """What is stored when it is ticked. A new seat link makes its welcome unsent again."""
        if self.post.is_opening:  # and so does an edit, to the opening post
            return {self.key, f"{self.key}-edit{self.post.data['edits']}"}
        if self.link and self.is_for_newcomer:
            return {self.key, f"{self.key}-{sha256(self.link.encode()).hexdigest()[:12]}"}
        return {self.key}

    @property
    def is_for_newcomer(self) -> bool:
        return self.seat is not None and self.post.topic in (OPENING, REPLACEMENT)


def public_letter(loaded: LoadedGame, post: Post) -> Letter:
    later = loaded.game.posts.filter(phase=post.phase, number__gt=post.number).exclude(topic="")
    if not is_move(loaded, post.topic) or any(is_move(loaded, other.topic) for other in later):
        return Letter(post)
    return Letter(post, phase=loaded.game.phases.filter(index=post.phase.index + 1).first())


def is_move(loaded: LoadedGame, topic: str) -> bool:
    return topic == OPENING or topic.startswith(f"{loaded.variant.key}/")
