"""How a group's games follow one another."""

from games.models import Game
from games.reads.devices import holds_the_one_device
from games.reads.loaded import LoadedGame

_MOST_TABLES = 5
_OPEN = (Game.Status.LOBBY, Game.Status.PLAYING)


def last_tables(group_id: int | None, before: Game | None = None) -> list[Game]:
    """The game that was last played, and the lobbies called off since. The latest is first."""
    if group_id is None:
        return []
    games = Game.objects.filter(group=group_id).exclude(status__in=_OPEN)
    if before:
        games = games.filter(pk__lt=before.pk)
    tables = []
    for game in games.order_by("-pk")[:_MOST_TABLES]:
        tables.append(game)
        if game.status != Game.Status.CANCELLED:
            break
    return tables


def has_a_place(loaded: LoadedGame, user_id: int | None) -> bool:
    holds_it = holds_the_one_device(loaded.game, user_id)
    return bool(holds_it or loaded.seat_held_by(user_id) or loaded.mod_role(user_id))


def awaits_its_host(loaded: LoadedGame) -> bool:
    """Any member may open a group's lobby, so its host may have yet to come."""
    game = loaded.game
    return game.in_lobby and game.group_id is not None and not has_a_place(loaded, game.host_id)
