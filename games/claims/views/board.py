"""A seat's board, for the script of its notebook or of its private turn."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import limits
from games.claims.actions.entries import clear_entries, save_entries
from games.claims.pages.seat_board import page_of
from games.claims.reads.edits import edits_in
from games.claims.reads.history import public_history
from games.claims.reads.passes import reader_with
from games.claims.reads.seat_board import seat_at_board
from games.reads.visibility import Viewer
from games.views.access import done, game_page, viewer_for, who_is_asking


@game_page
def board(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    turn = request.GET.get("turn", "")
    shown = page_of(reader_with(turn, viewer), request.GET, who_is_asking(request), turn)
    return render(request, "claims/board/board.html", {"shown": shown, "loaded": viewer.loaded})


@require_POST
def enter(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    limits.NOTES.spend(who_is_asking(request))
    seat = seat_at_board(reader_with(request.POST.get("turn", ""), viewer))
    if "clear" in request.POST:
        clear_entries(seat)
    else:
        save_entries(seat, edits_in(public_history(viewer.loaded), request.POST))
    return done(request, reverse("notebook", args=[code]) + "?answers=1#board")
