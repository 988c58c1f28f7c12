"""What a player does at the table, and what only their seat is told."""

from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext
from ninja import Query
from pydantic import BaseModel, Field

from games.actions.lobby import start
from games.actions.mod import host
from games.actions.play import choose, lesson, messages, pause, vote
from games.actions.seats import prods
from games.api.access import caller_for, viewer_for
from games.api.offering import offer
from games.api.paging import Page, Paging, page_by, page_by_place
from games.api.routes import Router
from games.api.schemas.games import card_of, panels_for
from games.api.schemas.play import FormView
from games.api.schemas.posts import NewsView, SeatMessage
from games.models import ApiToken, Event, Message
from games.reads.permissions import NOT_SEATED
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

router = Router(tags=["Playing"])


class CardView(BaseModel):
    card: dict[str, Any] | None = Field(description="Its shape is the variant's.")


def _player(request: HttpRequest, code: str) -> Viewer:
    viewer = viewer_for(request, code)
    if viewer.seat is None:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    return viewer


@router.get("/games/{slug:code}/form", summary="See your form")
def get_form(request: HttpRequest, code: str) -> FormView:
    submission = panels_for(request, _player(request, code)).submission
    if submission is None:
        raise Refusal(Code.WRONG_PHASE, gettext("You have no form just now."))
    return FormView.of(submission)


@router.get("/games/{slug:code}/card", summary="See your card")
def get_card(request: HttpRequest, code: str) -> CardView:
    return CardView(card=card_of(panels_for(request, _player(request, code))))


@router.get("/games/{slug:code}/news", summary="Read your private news")
def list_news(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[NewsView]:
    viewer = _player(request, code)
    news = viewer.events(Event.Audience.SEAT).filter(is_news=True).select_related("phase")
    return page_by("number", news, paging, partial(NewsView.of, viewer.loaded))


@router.get("/games/{slug:code}/messages", summary="Read your messages with the mods")
def list_messages(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[SeatMessage]:
    """Someone who has lost their seat still reads those that were for them alone."""
    viewer = viewer_for(request, code)
    if viewer.seat is None and not viewer.former_seats:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    caller_for(request, ApiToken.Purpose.PLAY)
    own = viewer.messages.exclude(kind=Message.Kind.CALL).select_related("post")
    return page_by_place(own, paging, SeatMessage.of)


offer(router, "confirm", start.confirm, "Confirm your seat")
offer(router, "vote", vote.vote, "Vote, or unvote")
offer(router, "form", choose.choose, "Send your form")
offer(router, "messages", messages.write_to_mods, "Write to the mods, or report a post")
offer(router, "away", prods.file_absence, "Say that you will be away")
offer(router, "back", prods.end_absence, "Say that you are back")
offer(router, "replace-me", prods.ask_to_be_replaced, "Ask to be replaced")
offer(router, "ask-to-resume", pause.ask_to_resume, "Ask for a paused game to go on")
offer(router, "host/pause", host.pause, "Pause, as the host of a game with no mod")
offer(router, "host/resume", host.resume, "Resume, as the host of a game with no mod")
offer(router, "host/skip-lesson", lesson.skip_lesson, "Skip a party's lesson, as its host")
offer(router, "host/repeat-lesson", lesson.repeat_lesson, "Repeat a party's lesson, as its host")
offer(router, "host/add-a-minute", host.add_a_minute, "Add a minute, as the host of a party")
offer(router, "host/hand-on", host.hand_on_overdue_seat, "Hand on an overdue seat, as the host")
