"""A seat's private page. Its link is its only key, and signing in adds no rights."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from engine.fields import Json
from games.actions.door import AnyAction
from games.actions.play.choose import choose as usual_choose
from games.actions.play.guess import guess as usual_guess
from games.desk.actions.seat_links import act_by_link, choose_by_link, guess_by_link
from games.desk.reads.seat_links import viewer_by_link
from games.pages.panels import Panels
from games.pages.previews import is_making_a_preview
from games.views.access import done, themed
from games.views.fields import read
from games.views.game import caught_up, live_context
from games.views.keyed_links import keyed

PANELS = ["game/status", "desk/seat/task", "desk/seat/card", "game/headline", "desk/seat/told"]
_TO_VOTE = ["game/ballot", "game/board", "game/leader", "game/pointing"]
# With "no-referrer", browsers send a form with no origin, which the CSRF check refuses.
_HEADERS = {"Referrer-Policy": "strict-origin", "X-Robots-Tag": "noindex, nofollow, noarchive"}


@require_safe
@keyed
def page(request: HttpRequest, key: str) -> HttpResponse:
    if is_making_a_preview(request):
        return private_page(request, "desk/seat/base.html", {})
    try:
        panels = Panels(request, themed(viewer_by_link(key)))
    except Http404:
        return private_page(request, "desk/seat/gone.html", {}, status=404)
    return private_page(request, "desk/seat/page.html", _context(panels))


@require_safe
@keyed
def catch_up(request: HttpRequest, key: str) -> HttpResponse:
    panels = Panels(request, themed(viewer_by_link(key)))
    context = _context(panels) | {"without_shared": True}
    return caught_up(panels, PANELS + _TO_VOTE if context["may_vote"] else PANELS, context)


@require_POST
@keyed
def choose(request: HttpRequest, key: str) -> HttpResponse:
    choose_by_link(key, read(usual_choose.fields, request.POST))
    return done(request, reverse("seat-link", args=[in_path(request)]))


@require_POST
@keyed
def guess(request: HttpRequest, key: str) -> HttpResponse:
    guess_by_link(key, read(usual_guess.fields, request.POST), request.user.pk)
    return done(request, reverse("seat-link", args=[in_path(request)]))


def action_view(usual: AnyAction) -> Callable[..., HttpResponseBase]:
    @require_POST
    @keyed
    def view(request: HttpRequest, key: str) -> HttpResponse:
        act_by_link(key, usual, read(usual.fields, request.POST))
        return done(request, reverse("seat-link", args=[in_path(request)]))

    return view


def _context(panels: Panels) -> Json:
    may_vote = panels.game.kind.takes_votes
    context = {"link_key": in_path(panels.request), "may_vote": may_vote}
    return live_context(panels) | context | {"board": panels.board if may_vote else None}


def in_path(request: HttpRequest) -> str:
    """The key's handle, or the key itself if the page was opened by an older link."""
    assert request.resolver_match is not None
    return str(request.resolver_match.kwargs["key"])


def private_page(request: HttpRequest, name: str, context: Json, status: int = 200) -> HttpResponse:
    response = render(request, name, context, status=status)
    for header, value in _HEADERS.items():
        response[header] = value
    return response
