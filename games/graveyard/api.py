"""The graveyard. To anyone who may not read it, it doesn't exist."""

from datetime import datetime
from functools import partial
from typing import Self

from django.http import Http404, HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from games.api.access import viewer_for
from games.api.offering import offer
from games.api.paging import Page, Paging, page_by
from games.api.routes import Router
from games.api.schemas.posts import PhaseName
from games.api.writers import mod_writer
from games.graveyard.actions import guests, talk
from games.graveyard.reads import posts_of, writer_name
from games.languages import ENGLISH, worded
from games.models import GravePost
from games.reads.loaded import LoadedGame

router = Router(tags=["The graveyard"])
mod_router = Router(tags=["Modding"])


class GravePostView(BaseModel):
    number: int
    kind: str = Field(json_schema_extra={"enum": [*GravePost.Kind.values]})
    phase: PhaseName
    created_at: datetime
    seat: int | None
    author: str
    text: str
    hidden_because: str | None

    @classmethod
    @worded(ENGLISH)
    def of(cls, loaded: LoadedGame, post: GravePost) -> Self:
        seat = loaded.seat_by_id(post.seat_id)
        return cls(
            number=post.number,
            kind=post.kind,
            phase=PhaseName.of(post.phase),
            created_at=post.created_at,
            seat=seat.number if seat else None,
            author=writer_name(loaded, post),
            text="" if post.hidden_because else post.text,
            hidden_because=post.hidden_because or None,
        )


@router.get_for_anyone(
    "/games/{slug:code}/graveyard/posts",
    summary="Read the graveyard",
    operation_id="games_api_graveyard_list_grave_posts",
)
def list_grave_posts(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[GravePostView]:
    viewer = viewer_for(request, code)
    loaded = viewer.loaded
    if not viewer.admission.may_read:
        raise Http404
    if viewer.user:
        talk.note_visit(loaded, viewer.user)
    return page_by("number", posts_of(loaded.game), paging, partial(GravePostView.of, loaded))


offer(router, "graveyard/enter", talk.give_up_last_word, "Give up your last word, and go in")
offer(router, "graveyard/posts", talk.write_in_graveyard, "Write in the graveyard")

for path, action, summary in (
    ("hide", talk.hide_in_graveyard, "Hide a post in the graveyard"),
    ("unhide", talk.unhide_in_graveyard, "Show a post in the graveyard again"),
    ("invite", guests.invite_guest, "Make a link for a guest of the graveyard"),
    ("withdraw", guests.withdraw_link, "End a guest's unused link"),
    ("show-out", guests.show_out, "Show a guest out of the graveyard"),
):
    offer(mod_router, f"dashboard/graveyard/{path}", action, summary, mod_writer)
