"""The mod's dashboard. To anyone else, every route here is a 404."""

from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST

from engine.fields import Json
from games.actions.door import AnyAction
from games.actions.fields import whole_number
from games.pages.dashboard import Dashboard
from games.pages.panels import Panels
from games.reads.visibility import Viewer
from games.views.access import View, done, viewer_for
from games.views.fields import read
from games.views.game import caught_up, live_context

PANELS = ["game/status", "game/count", "notices/unread", "desk/seat_links", "graveyard/tab"]
_OWN_PANELS = "attention controls seats inbox recent secrets team log danger"
PANELS += [f"dashboard/{name}" for name in _OWN_PANELS.split()]


def mods_only(view: View) -> View:
    """The rights come first, so that not even a wrong method or token gets another answer."""

    @csrf_exempt
    @wraps(view)
    def wrapped(request: HttpRequest, code: str, **kwargs: str) -> HttpResponse:
        viewer = viewer_for(request, code)
        if viewer.mod is None:
            raise Http404
        return csrf_protect(view)(request, viewer, **kwargs)

    return wrapped


@mods_only
def dashboard(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "dashboard.html", _context(Panels(request, viewer)))


@mods_only
def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = Panels(request, viewer)
    return caught_up(panels, PANELS, _context(panels))


@mods_only
def post_controls(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Posts are drawn once for every reader, so a mod's page asks for their controls apart."""
    board = Dashboard(viewer, post_number=whole_number(request.GET.get("post")))
    post = get_object_or_404(board.game.posts, number=board.post_number)
    context = Panels(request, viewer).context | {"dashboard": board, "post": post}
    return JsonResponse({"html": render_to_string("dashboard/post_dialog.html", context, request)})


def _context(panels: Panels) -> Json:
    opened = panels.request.GET
    board = Dashboard(
        panels.viewer, whole_number(opened.get("player")), whole_number(opened.get("post"))
    )
    return live_context(panels) | {"dashboard": board}


def control_view(asked_for: AnyAction) -> View:
    @mods_only
    @require_POST
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        assert viewer.user is not None
        game = viewer.loaded.game
        asked = read(asked_for.fields, request.POST)
        update, _ = asked_for.perform(game.pk, viewer.user, asked, request.POST.get("seen", ""))
        page = "dashboard" if update.mod_role(viewer.user.pk) else "game"
        return done(request, reverse(page, args=[game.code]), go=page == "game")

    return view
