"""A seat's board: in its notebook, in its private turn, or by its link."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.claims.actions.entries import clear_entries, save_entries
from games.claims.pages.seat_board import page_of
from games.claims.reads.edits import edits_in
from games.claims.reads.history import public_history
from games.claims.reads.passes import reader_with
from games.claims.reads.seat_board import seat_at_board
from games.desk.reads.seat_links import viewer_by_link
from games.desk.views import seat_links
from games.reads.visibility import Viewer
from games.views.access import done, game_page, themed, viewer_for, who_is_asking
from games.views.keyed_links import keyed

_WITH_ANSWERS = "?answers=1#board"


@game_page
def board(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """The board alone, with its answers, for the script."""
    turn = request.GET.get("turn", "")
    shown = page_of(reader_with(turn, viewer), request.GET, who_is_asking(request), turn)
    return render(request, "claims/board/board.html", {"shown": shown, "loaded": viewer.loaded})


@require_POST
def enter(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    limits.NOTES.spend(who_is_asking(request))
    _take(request, reader_with(request.POST.get("turn", ""), viewer))
    return done(request, reverse("notebook", args=[code]) + _WITH_ANSWERS)


@require_safe
@keyed
def by_link(request: HttpRequest, key: str) -> HttpResponse:
    """A seat with no account has no notebook, so its board is a page of its own."""
    viewer = themed(viewer_by_link(key))
    handle = seat_links.in_path(request)
    url = reverse("seat-board", args=[handle])
    shown = replace(
        page_of(viewer, request.GET, _link_of(viewer) if "answers" in request.GET else None),
        url=url,
        page_url=url,
        save_url=reverse("seat-board-entries", args=[handle]),
        keeps={"answers": "1"},
    )
    context = {"shown": shown, "back": reverse("seat-link", args=[handle])}
    return seat_links.private_page(request, "claims/board/by_link.html", context)


@require_POST
@keyed
def enter_by_link(request: HttpRequest, key: str) -> HttpResponse:
    viewer = themed(viewer_by_link(key))
    limits.NOTES.spend(_link_of(viewer))
    _take(request, viewer)
    return done(request, reverse("seat-board", args=[seat_links.in_path(request)]) + _WITH_ANSWERS)


def _link_of(viewer: Viewer) -> str:
    """For a limit."""
    return f"seat {seat_at_board(viewer).pk}"


def _take(request: HttpRequest, reader: Viewer) -> None:
    seat = seat_at_board(reader)
    if "clear" in request.POST:
        clear_entries(seat)
    else:
        save_entries(seat, edits_in(public_history(reader.loaded), request.POST))
