"""What has happened in a game, in pages or as a live stream. Both go by the same cursor."""

import json
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Header, Query, Schema
from ninja.responses import NinjaJSONEncoder
from pydantic import Field

from games import languages
from games.accounts.tokens import working_tokens
from games.api.access import WITH_OR_WITHOUT_A_TOKEN, token_of, viewer_for
from games.api.calling import caller_with
from games.api.errors import ERRORS, Error
from games.api.routes import Router
from games.api.schemas.events import EventPage, EventView, page_of_events
from games.api.streams import FEED, Batch, Feed
from games.delivery.frames import token_group
from games.delivery.listening import groups_of
from games.reads.events import CURSOR_PATTERN, Cursor
from games.reads.visibility import Listener, Viewer
from games.refusals import Code, Refusal

router = Router(tags=["Events"], auth=WITH_OR_WITHOUT_A_TOKEN)

_BATCH = 100
_MEDIA_TYPE = "text/event-stream"


class Start(Schema):
    after: str | None = Field(None, pattern=CURSOR_PATTERN, description="A `cursor`.")


class EventPaging(Start):
    limit: int = Field(_BATCH, ge=1, le=200)


class Resuming(Schema):
    last_event_id: str | None = Field(None, alias="Last-Event-ID", pattern=CURSOR_PATTERN)


@router.get("/games/{slug:code}/events", summary="Read events", operation_id="list-events")
def list_events(request: HttpRequest, code: str, query: Query[EventPaging]) -> EventPage:
    """The oldest is first. With no `after`, they start at the game's beginning."""
    cursor = Cursor.parse(query.after) if query.after else Cursor()
    return page_of_events(viewer_for(request, code), cursor, query.limit)


@router.get(
    "/games/{slug:code}/events/stream",
    response=ERRORS,
    summary="Follow events live",
    operation_id="stream-events",
    openapi_extra={
        "responses": {
            200: {
                "description": "Server-sent events. Each `data` is an item of `GET events`.",
                "content": {_MEDIA_TYPE: {"schema": {"type": "string"}}},
            }
        }
    },
)
def stream_events(
    request: HttpRequest, code: str, query: Query[Start], headers: Header[Resuming]
) -> HttpResponse:
    """It starts after `Last-Event-ID`, or else after `after`, or else now.

    It stays open, so this page can't show it: try `curl -N`.
    """
    viewer = viewer_for(request, code)
    start = headers.last_event_id or query.after
    cursor = Cursor.parse(start).for_viewer(viewer) if start else Cursor.latest(viewer)
    user_id = viewer.user.pk if viewer.user else None
    listener = Listener(viewer.loaded.game.pk, user_id, bool(viewer.mod))
    groups = groups_of(listener, languages.offered())  # whichever its frames are drawn in
    if token := token_of(request):
        groups += (token_group(token.pk),)
    reader = _Reader(request, code, cursor, _has_a_place(viewer), languages.wording())
    request.scope[FEED] = Feed(listener, groups, reader.read)  # type: ignore[attr-defined]
    # The id lets a caller resume even if it is cut off before the first event.
    opening = f"retry: 3000\nid: {cursor}\n\n"
    return HttpResponse(opening, _MEDIA_TYPE, headers={"X-Accel-Buffering": "no"})


@dataclass
class _Reader:
    """Each read meets the checks of a new request."""

    request: HttpRequest
    code: str
    cursor: Cursor
    has_a_place: bool
    wording: languages.Wording  # its request is over, and with it the words in force

    def read(self) -> Batch:
        try:
            with languages.worded(self.wording):
                page = page_of_events(self._viewer(), self.cursor, _BATCH)
        except Refusal as refusal:
            error = Error(code=refusal.code, problem=str(refusal))
            return Batch(f"event: closed\ndata: {error.model_dump_json()}\n\n", is_last=True)
        self.cursor = Cursor.parse(page.cursor)
        return Batch("".join(map(_message, page.items)), has_more=page.next is not None)

    def _viewer(self) -> Viewer:
        token = token_of(self.request)
        if token and not working_tokens().filter(digest=token.digest).exists():
            raise Refusal(Code.NO_TOKEN, "This token no longer works.")
        try:
            if token and token.is_for_a_bridge:  # its group may have sent it away
                self.request.auth = caller_with(token, self.request)  # type: ignore[attr-defined]
            viewer = viewer_for(self.request, self.code)
        except Http404:
            raise Refusal(Code.NOT_FOUND, "This game is no longer open to you.") from None
        if self.has_a_place and not _has_a_place(viewer):
            raise Refusal(Code.NOT_SEATED, "You no longer play or mod this game.")
        self.has_a_place = _has_a_place(viewer)
        return viewer


def _message(event: EventView) -> str:
    return f"id: {event.cursor}\ndata: {json.dumps(event, cls=NinjaJSONEncoder)}\n\n"


def _has_a_place(viewer: Viewer) -> bool:
    return viewer.seat is not None or viewer.mod is not None
