"""What a bridge posts in its chat, ready-worded, and a link to a seat for each of its players."""

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from games import languages
from games.api.access import bridge_for, caller_for, viewer_for
from games.api.offering import perform
from games.api.paging import Page, Paging, page_by
from games.api.routes import Router
from games.api.schemas.posts import Texts
from games.api.writers import writer_for
from games.delivery.letters import public_blocks
from games.desk.actions.seat_links import link_for_bridge
from games.groups.pages.chat_texts import count_blocks, seat_blocks
from games.links import sendable
from games.models import ApiToken, Post
from games.pages.panels import Panels, reachable_site
from games.reads.letters import public_letter
from games.reads.permissions import NOT_SEATED
from games.reads.visibility import Viewer
from games.reads.webhooks import relayed_posts
from games.refusals import Code, Refusal

router = Router(tags=["Bridges"])


class Worded(BaseModel):
    texts: Texts


class Announcement(Worded):
    number: int = Field(description="Its post's. Send the last that you posted as `after`.")
    topic: str = Field(description="Empty for the host's opening post.")


class LinkWanted(BaseModel):
    replace: bool = Field(default=False, description="End the link that the seat had.")


class LinkToASeat(BaseModel):
    url: str


@router.get("/games/{slug:code}/texts/announcements", summary="Get what to post in the channel")
def list_announcements(
    request: HttpRequest, code: str, paging: Query[Paging]
) -> Page[Announcement]:
    loaded = _viewer(request, code).loaded
    site = reachable_site(request)

    def show(post: Post) -> Announcement:
        blocks = public_blocks(loaded, public_letter(loaded, post), site)
        return Announcement(number=post.number, topic=post.topic, texts=Texts.of(blocks))

    # None that is newer than the game as it was loaded. The count has a message of its own.
    posts = relayed_posts(loaded.game.pk).filter(number__lte=loaded.game.last_post)
    return page_by("number", posts.exclude(topic="count").select_related("phase"), paging, show)


@router.get("/games/{slug:code}/texts/count", summary="Get the count, or who is awaited, in words")
def get_count_text(request: HttpRequest, code: str) -> Worded:
    return Worded(texts=Texts.of(count_blocks(_viewer(request, code).loaded)))


@router.get("/games/{slug:code}/texts/seat", summary="Get a player's latest news, in words")
def get_seat_text(request: HttpRequest, code: str) -> Worded:
    viewer = _viewer(request, code)
    if viewer.seat is None:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    return Worded(texts=Texts.of(seat_blocks(Panels(request, viewer, in_private=True))))


@router.post("/games/{slug:code}/seat-link", summary="Get a private link to a player's seat")
def get_seat_link(request: HttpRequest, code: str, asked: LinkWanted = LinkWanted()) -> LinkToASeat:  # noqa: B008
    token = caller_for(request, ApiToken.Purpose.BRIDGE).token
    fields = link_for_bridge.fields(
        bridge=bridge_for(request).pk, token=token.pk, replace=asked.replace
    )
    _, link = perform(writer_for(request, code), link_for_bridge, fields)
    return LinkToASeat(url=reachable_site(request) + sendable(link.get_absolute_url()))


def _viewer(request: HttpRequest, code: str) -> Viewer:
    bridge_for(request)  # the last announcement has the game's invitation
    viewer = viewer_for(request, code)
    languages.take(viewer.loaded.game.wording)
    return viewer
