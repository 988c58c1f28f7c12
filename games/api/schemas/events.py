"""An event, with the post, news or notice that it tells of."""

from typing import Any

from pydantic import BaseModel, Field

from games.api.schemas.posts import NewsView, PostView
from games.models import Event, Post
from games.notices.reads import topics
from games.reads import threads
from games.reads.events import Cursor, events_after
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer

_SIGNALS = ("count", "pointed", "locked", "refresh")  # each says only what to read again


class EventNotice(BaseModel):
    topic: str
    text: str
    data: dict[str, Any]


class EventView(BaseModel):
    cursor: str = Field(description="Read on from here to get what follows this event.")
    audience: Event.Audience
    number: int = Field(description="Its place among its audience's events.")
    kind: str = Field(json_schema_extra={"enum": ["post", "news", "notice", *_SIGNALS]})
    post: PostView | None = Field(default=None, description="As it stands now.")
    news: NewsView | None = None
    notice: EventNotice | None = None


class EventPage(BaseModel):
    items: list[EventView]
    next: str | None = Field(description="Send it as `after`. Null on the last page.")
    cursor: str = Field(description="Where this page ends, even the last. Later, read on from it.")


def page_of_events(viewer: Viewer, cursor: Cursor, most: int) -> EventPage:
    cursor = cursor.for_viewer(viewer)
    found = events_after(viewer, cursor, most + 1)
    shown = found[:most]
    numbers = [event.data["number"] for event, _ in shown if event.kind == "post"]
    thread = threads.posts_of(viewer.loaded.game)
    posts = {post.number: post for post in thread.filter(number__in=numbers)}
    items = [_view(viewer.loaded, event, after, posts) for event, after in shown]
    end = items[-1].cursor if items else str(cursor)
    return EventPage(items=items, next=end if len(found) > most else None, cursor=end)


def _view(loaded: LoadedGame, event: Event, after: Cursor, posts: dict[int, Post]) -> EventView:
    audience = Event.Audience(event.audience)
    view = EventView(cursor=str(after), audience=audience, number=event.number, kind=event.kind)
    if event.kind == "post":
        view.post = PostView.of(loaded, posts[event.data["number"]])
    elif event.kind == "notice":
        text = topics.sentence(loaded, event.data["topic"], event.data["data"])
        view.notice = EventNotice(text=text, **event.data)
    elif event.kind not in _SIGNALS:
        view.kind = "news"
        view.news = NewsView.of(loaded, event)
    return view
