"""How a group's games follow one another."""

from games.models import Game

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
