"""The panels that are drawn once for every page. No viewer is here, so no secret can be.

`for_all` has a template write everybody's tags and buttons, each with a `data-only`. A page keeps
those that bear one of its own marks: see `Panels.marks` and static/js/shared-panels.js.
"""

from collections.abc import Collection

from django.template.loader import render_to_string

from engine.fields import Json
from games.delivery.texts import unindented
from games.reads.boards import board_now
from games.reads.counts import count_now
from games.reads.loaded import LoadedGame
from games.reads.lobby import Lobby
from games.reads.threads import headline_of
from games.reads.visibility import Viewer

AFTER_A_VOTE = {name: f"game/{name}" for name in ("count", "board", "leader", "pointing")}
AFTER_A_REFRESH = AFTER_A_VOTE | {"headline": "game/headline"}
_AFTER_A_JOIN = {
    "lobby_seats": "lobby/seats",
    "reserves": "lobby/reserves",
    "seats_taken": "lobby/seats_taken",
    "arena_guests": "arena/guests",
    "start_with_these": "game/start_with_these",
}


def of_the_table(loaded: LoadedGame, templates: dict[str, str]) -> dict[str, str]:
    context = {
        "count": count_now(loaded) if loaded.is_day else None,
        "board": board_now(loaded) if "board" in templates else None,
        "panels": {"headline": headline_of(loaded) if "headline" in templates else None},
    }
    return {name: _render(loaded, template, context) for name, template in templates.items()}


def players(loaded: LoadedGame) -> str:
    return _render(loaded, "game/players", {})


def of_the_lobby(loaded: LoadedGame) -> dict[str, str]:
    context = {
        "lobby": Lobby(Viewer(loaded, None)),
        "panels": {"empty_seats": range(loaded.game.size - len(loaded.seats))},
    }
    return {name: _render(loaded, template, context) for name, template in _AFTER_A_JOIN.items()}


def chat_lines(loaded: LoadedGame, ids: Collection[int], seats: Collection[int]) -> list[Json]:
    """Those lines, and any that show the faces of those seats."""
    return [
        {"id": line.id, "html": _render(loaded, "lobby/line", {"line": line})}
        for line in Lobby(Viewer(loaded, None)).lines
        if line.id in ids or (line.seat and line.seat.number in seats)
    ]


def _render(loaded: LoadedGame, template: str, context: Json) -> str:
    public = {"loaded": loaded, "game": loaded.game, "phase": loaded.phase, "for_all": True}
    return unindented(render_to_string(f"{template}.html", public | context))
