"""Posts, announcements and private news."""

from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel, Field

from games.delivery.paste import FORMATS, parts_of
from games.delivery.paste.blocks import Block
from games.delivery.words import announced
from games.languages import ENGLISH, worded
from games.models import Event, Message, Phase, Post
from games.reads import announcements
from games.reads.loaded import LoadedGame


class PhaseName(BaseModel):
    index: int = Field(description="Send it as `phase` with a vote or a form.")
    kind: str = Field(json_schema_extra={"enum": [*Phase.Kind.values]})
    number: int
    title: str

    @classmethod
    @worded(ENGLISH)
    def of(cls, phase: Phase) -> "PhaseName":
        return PhaseName.model_validate(phase, from_attributes=True)


class CountedVote(BaseModel):
    candidate: int | None = Field(description="A seat, -1 for nobody out, or null for an unvote.")


class PostView(BaseModel):
    number: int
    kind: str = Field(json_schema_extra={"enum": [*Post.Kind.values]})
    phase: PhaseName
    created_at: datetime
    seat: int | None
    author: str = Field(description="The name that it was written under.")
    text: str = Field(description="As typed, or an announcement in plain words. Never HTML.")
    topic: str | None = Field(description="What kind of announcement it is.")
    data: dict[str, Any] = Field(description="An announcement's facts. Seats are numbers.")
    vote: CountedVote | None
    hidden_because: str | None

    @classmethod
    def of(cls, loaded: LoadedGame, post: Post) -> Self:
        seat = loaded.seat_by_id(post.seat_id)
        is_announced = bool(post.topic) and not post.hidden_because
        text = announced(loaded, post) if is_announced else post.text
        with worded(ENGLISH):
            author = loaded.holder(seat, post.tenure).name if seat else _seatless_author(post)
            data = announcements.public_data(loaded, post) if is_announced else {}
        return cls(
            number=post.number,
            kind=post.kind,
            phase=PhaseName.of(post.phase),
            created_at=post.created_at,
            seat=seat.number if seat else None,
            author=author,
            text="" if post.hidden_because else text,
            topic=post.topic or None,
            data=data,
            vote=CountedVote(candidate=post.data["vote"]) if "vote" in post.data else None,
            hidden_because=post.hidden_because or None,
        )


def _seatless_author(post: Post) -> str:
    if post.is_official:
        return "Mod"
    if post.kind == Post.Kind.HOST:
        return "The host"
    return str(post.user or "A deleted account")


class NewsView(BaseModel):
    number: int = Field(description="Its place among the seat's events.")
    kind: str
    phase: PhaseName | None
    data: dict[str, Any]

    @classmethod
    @worded(ENGLISH)
    def of(cls, loaded: LoadedGame, event: Event) -> Self:
        return cls(
            number=event.number,
            kind=event.kind,
            phase=PhaseName.of(event.phase) if event.phase else None,
            data=event.worded_news(loaded.variant),
        )


class SeatMessage(BaseModel):
    kind: str = Field(json_schema_extra={"enum": [*Message.Kind.values]})
    text: str
    post: int | None = Field(description="The post that it reports.")
    is_warning: bool
    created_at: datetime

    @classmethod
    def of(cls, message: Message) -> Self:
        return cls(
            kind=message.kind,
            text=message.wording,
            post=message.post.number if message.post else None,
            is_warning=message.is_warning,
            created_at=message.created_at,
        )


class Texts(BaseModel):
    """In each format, the parts to send in turn."""

    bbcode: list[str]
    discord: list[str]
    plain: list[str]

    @classmethod
    def of(cls, blocks: list[Block]) -> Self:
        return cls(**{each.key: parts_of(blocks, each) for each in FORMATS})
