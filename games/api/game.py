"""Looking at a game."""

from typing import Any

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from games.api.access import WITH_OR_WITHOUT_A_TOKEN, viewer_for
from games.api.routes import Router
from games.api.schemas.games import GameView, game_view
from games.models import Game
from games.reads.records import export_record
from games.refusals import Code, Refusal

router = Router(tags=["Games"], auth=WITH_OR_WITHOUT_A_TOKEN)


@router.get("/games/{slug:code}", summary="See a game")
def get_game(request: HttpRequest, code: str, invite_key: str = "") -> GameView:
    return game_view(request, viewer_for(request, code, invite_key))


@router.get("/join/{slug:key}", summary="See an invitation")
def get_invited_game(request: HttpRequest, key: str) -> GameView:
    """`key` is the end of a link like `/join/KEY/`. The answer has the game's code."""
    game = get_object_or_404(Game, invite_key=key)
    return game_view(request, viewer_for(request, game.code, key))


@router.get("/games/{slug:code}/record", summary="Get the record of a finished game")
def get_record(request: HttpRequest, code: str) -> dict[str, Any]:
    loaded = viewer_for(request, code).loaded
    if not loaded.game.is_over:
        raise Http404
    if loaded.phase is None:
        raise Refusal(Code.NOT_FOUND, "This game was over before play began, so it has no record.")
    return export_record(loaded)
