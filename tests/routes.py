"""Every route of a game, so that a new one is tested without anyone having to remember it."""

from games.urls import _game as game_routes
from tests.callers import api_description


def game_paths(post=2):
    for route in game_routes:
        for below in getattr(route, "url_patterns", [None]):
            path = f"{route.pattern}{below.pattern if below else ''}"
            path = path.replace("<slug:key>/<slug:format_key>", "1-0/plain")
            yield path.replace("<int:number>", str(post))


def mod_api_routes(step=1):
    """The method and the path within a game of each route that the API keeps for its mods."""
    for path, methods in api_description()["paths"].items():
        within = path.removeprefix("/api/v1/games/{code}/")
        if within.partition("/")[0] in ("dashboard", "run"):
            yield from ((method, within.format(number=step)) for method in methods)
