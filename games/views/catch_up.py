"""The one route by which a game's public pages fetch what they missed."""

from django.http import HttpRequest, HttpResponse

from games.reads.visibility import Viewer
from games.views import game, reading, screen
from games.views.access import game_page


@game_page
def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.GET.get("page") == "screen":
        return screen.catch_up(request, viewer)
    if request.GET.get("page") in ("thread", "votes", "notebook"):
        return reading.catch_up(request, viewer)
    return game.catch_up(request, viewer)
