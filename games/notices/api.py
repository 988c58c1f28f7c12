"""The caller, and what they have been told in all their games."""

from datetime import datetime, timedelta
from functools import cache

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query
from ninja.errors import AuthenticationError
from pydantic import BaseModel, Field

from games import limits
from games.api.access import games_open_to, token_of
from games.api.paging import Page, Paging, page_by_place
from games.api.routes import Router
from games.api.schemas.settings import Moment
from games.languages import in_theme
from games.models import ApiToken, Notice
from games.notices.actions.inbox import mark_notices_read
from games.notices.reads import topics
from games.reads.loaded import LoadedGame

router = Router(tags=["You"])


class Me(BaseModel):
    name: str
    is_guest: bool
    token_name: str
    purpose: ApiToken.Purpose
    game: str | None = Field(description="The only game that this token opens.")
    unread_notices: int


class NoticeView(BaseModel):
    game: str
    topic: str
    text: str
    reason: str = Field(description="The mod's, for a modkill or a second warning. Else empty.")
    path: str = Field(description="The page that it is about.")
    is_read: bool
    created_at: datetime


class NoticesSeen(BaseModel):
    until: Moment = Field(description="The `created_at` of the latest that you have seen.")


@router.get("/me", summary="See whose token this is", operation_id="games_api_notices_get_me")
def get_me(request: HttpRequest) -> Me:
    token = _token(request)
    return Me(
        name=token.user.name,
        is_guest=token.user.is_guest,
        token_name=token.name,
        purpose=ApiToken.Purpose(token.purpose),
        game=token.game.code if token.game else None,
        unread_notices=(_notices(token) & topics.counted_as_unread(token.user)).count(),
    )


@router.get("/notices", summary="Read your notices", operation_id="games_api_notices_list_notices")
def list_notices(
    request: HttpRequest, paging: Query[Paging], unread: bool = False
) -> Page[NoticeView]:
    """The oldest is first. Reading them here doesn't mark them as read."""
    load = cache(LoadedGame)

    def show(notice: Notice) -> NoticeView:
        assert notice.game is not None
        with in_theme(notice.game.theme):
            text = topics.sentence(load(notice.game), notice.topic, notice.data)
        return NoticeView(
            game=notice.game.code,
            topic=notice.topic,
            text=text,
            path=topics.path(notice.game, notice.topic, notice.data),
            reason=notice.data.get("reason", ""),
            is_read=notice.is_read,
            created_at=notice.created_at,
        )

    own = _notices(_token(request)).select_related("game")
    return page_by_place(own.filter(is_read=False) if unread else own, paging, show)


@router.post(
    "/notices/read", summary="Mark notices as read", operation_id="games_api_notices_read_notices"
)
def read_notices(request: HttpRequest, asked: NoticesSeen) -> Me:
    token = _token(request)
    limits.READ_MARKS.spend(token.user_id)
    # An answer gives its times to the millisecond, and they are stored more finely.
    before = asked.until + timedelta(milliseconds=1)
    mark_notices_read(_notices(token).filter(is_read=False, created_at__lt=before))
    return get_me(request)


def _token(request: HttpRequest) -> ApiToken:
    token = token_of(request)
    if token is None:
        raise AuthenticationError
    return token


def _notices(token: ApiToken) -> QuerySet[Notice]:
    return token.user.notices.filter(game__in=games_open_to(token))
