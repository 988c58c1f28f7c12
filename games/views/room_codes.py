"""Typing a room code, to play or to open the shared screen."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext

from games import limits
from games.callers import address_of
from games.models import Game
from games.reads.room_codes import admits_strangers, room_named
from games.reads.visibility import remember_invitation
from games.refusals import Code, Refusal
from games.views.access import done, viewer_for


def enter(request: HttpRequest, for_screen: bool = False) -> HttpResponse:
    if request.method != "POST":
        return render(request, "room_code.html", {"for_screen": for_screen})
    for_screen = for_screen or "screen" in request.POST
    typed = request.POST.get("room", "")
    try:
        game = _admit(request, typed)
    except Refusal as refusal:
        context = {"for_screen": for_screen, "typed_code": typed, "code_problem": refusal}
        return render(request, "room_code.html", context, status=refusal.status)
    return done(request, reverse("screen" if for_screen else "game", args=[game.code]), go=True)


def _admit(request: HttpRequest, typed: str) -> Game:
    # Right codes count too. Otherwise a guesser who is over the limit could still spot one.
    limits.ROOM_CODES.spend(address_of(request))
    room = room_named(typed)
    if admits_strangers(room):
        remember_invitation(request.session, room.game)
    try:
        return viewer_for(request, room.game.code).loaded.game
    except Http404:
        raise Refusal(Code.NOT_IN_LOBBY, _why_shut(room.game)) from None


def _why_shut(game: Game) -> str:
    if game.status == Game.Status.CANCELLED:
        return gettext("That game was cancelled. Ask the host for the code of a new one.")
    if game.is_over:
        return gettext("That game is private, and is over.")
    return gettext(
        "That game is private, and has started. Its host can let you in with a new code,"
        " under “Put it on a TV”."
    )
