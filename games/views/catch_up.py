"""The one route by which a game's public pages fetch what they missed."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from engine import RecordError
from games.languages import worded, wording
from games.models import Game
from games.reads.loaded import LoadedGame
from games.reads.replays import NotReady, replay_of_game
from games.reads.rush import rush_of
from games.reads.visibility import viewer_of
from games.views import game, reading, screen
from games.views.access import themed
from games.views.signed_in import user_of

_STORY_PATIENCE_SECONDS = 2


@require_safe
def catch_up(request: HttpRequest, code: str) -> HttpResponse:
    viewer = themed(viewer_of(code, user_of(request), request.session, partial(_load, request)))
    if request.GET.get("only") == "story":
        return JsonResponse({"ready": _build_story(viewer.loaded)})
    if request.GET.get("page") == "screen":
        return screen.catch_up(request, viewer)
    if request.GET.get("page") in ("thread", "votes", "notebook"):
        return reading.catch_up(request, viewer)
    return game.catch_up(request, viewer)


def _build_story(loaded: LoadedGame) -> bool:
    """Whether there is nothing left to wait for."""
    try:
        if loaded.game.is_over:
            replay_of_game(loaded, _STORY_PATIENCE_SECONDS)
    except NotReady:
        return False
    except RecordError:
        pass  # it is too long to have a story
    return True


def _load(request: HttpRequest, asked_for: Game) -> LoadedGame:
    """A page joins the rush if it has just had a frame, and nothing public has happened since."""
    is_level = request.GET.get("everyone") == str(asked_for.last_event)
    if is_level and request.GET.get("only") == "own":
        is_a_screen = request.GET.get("page") == "screen"  # which is in the game's language
        with worded(asked_for.wording if is_a_screen else wording()):
            return rush_of(asked_for)
    return LoadedGame(asked_for)
