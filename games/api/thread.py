"""Reading the thread and the count, and writing in it."""

from functools import partial

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from games import limits, markup
from games.actions import reading
from games.actions.play import previews
from games.actions.play.post import write_post
from games.api.access import viewer_for
from games.api.errors import Error, error_of
from games.api.offering import Done, perform
from games.api.paging import Page, Paging, Whole, page_by
from games.api.routes import Router
from games.api.schemas.play import CountView
from games.api.schemas.posts import PostView
from games.api.writers import writer_for
from games.pages import search
from games.reads import threads
from games.reads.counts import count_at, count_now
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

router = Router(tags=["The thread"])


class PostQuery(Paging):
    seat: Whole | None = Field(None, description="Only this seat's posts.")
    q: str = Field("", max_length=200, description="Only posts with these words.")


class Draft(BaseModel):
    text: str
    phase: Whole | None = Field(
        None, description="The day that a vote in the text is for. Left out, the present one."
    )

    def phase_index(self, viewer: Viewer) -> int | None:
        now = viewer.loaded.phase
        return now.index if self.phase is None and now else self.phase


class NewPost(Draft):
    override: list[str] = Field([], description="The `override` of each refusal to pass.")


class Posted(Done):
    post: PostView


class PreviewView(BaseModel):
    effect: str = Field(description="What it does to your vote. Empty if nothing.")
    refusal: Error | None = Field(description="What posting it would meet.")


class ReadUpTo(BaseModel):
    post: Whole


@router.get_for_anyone("/games/{slug:code}/posts", summary="Read posts")
def list_posts(request: HttpRequest, code: str, query: Query[PostQuery]) -> Page[PostView]:
    """The oldest is first, and `after` is a post's number."""
    loaded = viewer_for(request, code).loaded
    if query.seat is not None and query.seat not in loaded.seats:
        raise Refusal(Code.NOT_FOUND, "There is no such seat.")
    seats = [] if query.seat is None else [loaded.seats[query.seat]]
    posts = search.filtered(loaded.game, seats, markup.normalise(query.q).strip())
    return page_by("number", posts, query, partial(PostView.of, loaded))


@router.get_for_anyone("/games/{slug:code}/posts/{int:number}", summary="Read one post")
def get_post(request: HttpRequest, code: str, number: int) -> PostView:
    loaded = viewer_for(request, code).loaded
    return PostView.of(loaded, get_object_or_404(threads.posts_of(loaded.game), number=number))


@router.get_for_anyone("/games/{slug:code}/count", summary="See the count")
def get_count(request: HttpRequest, code: str, post: int | None = None) -> CountView:
    """Today's, or as it stood at a `post` of any day."""
    loaded = viewer_for(request, code).loaded
    if post is not None:
        at = get_object_or_404(threads.posts_of(loaded.game), number=post, phase__kind="day")
        return CountView.model_validate(count_at(loaded, at))
    if not loaded.is_day:
        raise Refusal(Code.WRONG_PHASE, "There is a count only by day. Give a post of a past day.")
    return CountView.model_validate(count_now(loaded))


@router.post("/games/{slug:code}/posts", summary="Write a post")
def create_post(request: HttpRequest, code: str, asked: NewPost) -> Posted:
    writer = writer_for(request, code)
    phase = writer.phase_index if asked.phase is None else asked.phase
    fields = write_post.fields(text=asked.text, phase=phase, override=asked.override)
    viewer, post = perform(writer, write_post, fields)
    return Posted(cursors=viewer.cursors, post=PostView.of(viewer.loaded, post))


@router.post("/games/{slug:code}/preview", summary="See what a post would do")
def preview(request: HttpRequest, code: str, asked: Draft) -> PreviewView:
    viewer = viewer_for(request, code)
    assert viewer.user is not None
    limits.PREVIEWS.spend(viewer.user.pk)
    shown = previews.preview(viewer, asked.text, asked.phase_index(viewer))
    refusal = error_of(shown.refusal) if shown.refusal else None
    return PreviewView(effect=shown.effect, refusal=refusal)


@router.post(
    "/games/{slug:code}/mark-read",
    summary="Mark the thread as read, up to a post",
    url_name="mark-read",
)
def mark_read(request: HttpRequest, code: str, asked: ReadUpTo) -> Done:
    viewer = viewer_for(request, code)
    if viewer.user is None:
        raise Http404
    reading.mark_read(viewer.user, viewer.loaded.game, asked.post)
    return Done(cursors=viewer.cursors)
