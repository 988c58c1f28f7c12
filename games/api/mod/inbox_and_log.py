"""The mods' inbox and log."""

from datetime import datetime
from functools import partial

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from games.api.access import mod_for
from games.api.paging import Page, Paging, Whole, page_by
from games.api.routes import Router
from games.languages import ENGLISH, worded
from games.models import AuditEntry, Message
from games.models.audit import LogWording
from games.reads.loaded import LoadedGame

router = Router(tags=["Modding"])


class InboxQuery(Paging):
    only_open: bool = Field(False, description="Only the questions that await an answer.")
    seat: Whole | None = Field(None, description="Only the messages to and from this seat.")


class InboxMessage(BaseModel):
    id: int = Field(description="The `message` of the control `answer`.")
    kind: Message.Kind
    seat: int
    name: str = Field(description="Who held the seat then.")
    text: str
    post: int | None = Field(description="The post that called the mod, or was reported.")
    is_open: bool
    is_warning: bool
    is_personal: bool = Field(description="No later holder of the seat reads it.")
    created_at: datetime


class LogEntry(BaseModel):
    number: int
    act: str
    label: str
    by: str | None = Field(description="Null if no person did it, or their account is deleted.")
    seat: int | None
    name: str | None = Field(description="Who held the seat then.")
    reason: str
    before: str
    after: str
    created_at: datetime


@router.get(
    "/games/{slug:code}/dashboard/inbox",
    summary="Read the inbox",
    operation_id="games_api_mod_papers_list_inbox",
)
def list_inbox(request: HttpRequest, code: str, query: Query[InboxQuery]) -> Page[InboxMessage]:
    """The oldest is first."""
    loaded = mod_for(request, code).loaded
    messages = Message.objects.filter(seat__game=loaded.game).select_related("seat", "post")
    if query.only_open:
        messages = messages.filter(is_open=True)
    if query.seat is not None:
        messages = messages.filter(seat__number=query.seat)
    return page_by("pk", messages, query, partial(_message, loaded))


@router.get(
    "/games/{slug:code}/dashboard/log",
    summary="Read the log",
    operation_id="games_api_mod_papers_list_log",
)
def list_log(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[LogEntry]:
    """The oldest is first, and `after` is an entry's number."""
    game = mod_for(request, code).loaded.game
    entries = game.audit.select_related("user", "seat")
    return page_by("number", entries, paging, partial(_entry, LogWording(game)))


def _message(loaded: LoadedGame, message: Message) -> InboxMessage:
    post = message.post
    return InboxMessage(
        id=message.pk,
        kind=Message.Kind(message.kind),
        seat=message.seat.number,
        name=loaded.holder(message.seat, message.tenure).name,
        text=post.text if post and message.kind == Message.Kind.CALL else message.wording,
        post=post.number if post else None,
        is_open=message.is_open,
        is_warning=message.is_warning,
        is_personal=message.is_personal,
        created_at=message.created_at,
    )


@worded(ENGLISH)
def _entry(wording: LogWording, entry: AuditEntry) -> LogEntry:
    seat = entry.seat
    return LogEntry(
        number=entry.number,
        act=entry.act,
        label=entry.action,
        by=str(entry.user) if entry.user and entry.is_by_a_person else None,
        seat=seat.number if seat else None,
        name=wording.holder(seat.number, entry.tenure) if seat else None,
        reason=entry.why,
        before=wording.detail(entry.old),
        after=wording.detail(entry.new),
        created_at=entry.created_at,
    )
