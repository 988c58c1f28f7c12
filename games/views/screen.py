"""The shared screen."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from engine.fields import Json
from games import languages, limits
from games.actions.play.lesson import note_a_screen
from games.groups.reads.again import Onward
from games.groups.reads.games import opens_to_member
from games.pages.arena import Arena
from games.pages.panels import Panels
from games.reads.screens import wants_a_screen
from games.reads.visibility import Viewer, is_invited, remember_invitation
from games.views.access import game_page, viewer_for, who_is_asking
from games.views.game import caught_up, live_context

PANELS = ["game/status", "game/count", "game/screen", "arena/moments"]


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    try:
        viewer = viewer_for(request, code)
    except Http404:  # most likely a TV, which has never followed the game's link
        return render(request, "room_code.html", {"for_screen": True}, status=404)
    return render(request, "screen.html", _context(_public_panels(request, viewer), viewer))


def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = _public_panels(request, viewer)
    return caught_up(panels, PANELS, _context(panels, viewer))


@require_POST
def showing(request: HttpRequest, code: str) -> HttpResponse:
    loaded = viewer_for(request, code).loaded
    limits.SCREEN_REPORTS.spend(who_is_asking(request))
    note_a_screen(loaded)
    return JsonResponse({})


@game_page
def follow(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    onward = Onward(viewer)
    if onward.game is None or not _follows(request, onward):
        raise Http404
    if not (onward.game.is_public or opens_to_member(onward.game, request.user.pk)):
        remember_invitation(request.session, onward.game)
    return redirect("screen", onward.game.code)


def _follows(request: HttpRequest, onward: Onward) -> bool:
    """A screen that was invited to a group's last game is invited to its next."""
    old = onward.viewer.loaded.game
    if not old.is_over or onward.game is None or not onward.is_last_table:
        return False
    if onward.game.is_public or opens_to_member(onward.game, request.user.pk):
        return True
    return onward.is_table_invited and (onward.took_part or is_invited(request.session, old))


def _context(panels: Panels, viewer: Viewer) -> Json:
    arena = {"arena": Arena(viewer.loaded), "follows": _follows(panels.request, Onward(viewer))}
    return live_context(panels) | arena | {"reports_showing": wants_a_screen(viewer.loaded)}


def _public_panels(request: HttpRequest, viewer: Viewer) -> Panels:
    """A shared screen shows nothing secret, and speaks to the table, whoever is signed in on it."""
    languages.take(viewer.loaded.game.wording)
    return Panels(request, Viewer(viewer.loaded, None))
