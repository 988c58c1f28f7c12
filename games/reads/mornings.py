"""The public scoreboards. Odds move only at dawn, so the latest holds through flips and nights."""

from engine.fields import Json
from games.reads.loaded import LoadedGame

_TOPIC = "superposition/morning"


def latest_named_rows(loaded: LoadedGame) -> list[Json]:
    """There are none unless the board has names, and the game is being played."""
    game = loaded.game
    if not game.in_play or game.house_rules.get("scoreboard") != "named":
        return []
    return _last_rows(loaded, number__lte=game.last_post)


def rows_of_day(loaded: LoadedGame, day: int) -> list[Json]:
    return _last_rows(loaded, data__day=day)


def still_in(rows: list[Json]) -> list[Json]:
    """Whoever is dead in every world is out, which shows on a board with no names too."""
    return [row for row in rows if row["dead"]["permille"] < 1000]


def _last_rows(loaded: LoadedGame, **which: int) -> list[Json]:
    data = loaded.game.posts.filter(topic=_TOPIC, **which).values_list("data", flat=True).last()
    return data["scoreboard"] if data else []
