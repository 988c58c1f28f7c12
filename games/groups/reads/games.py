"""A group's games."""

from games.models import Game, Group
from games.reads.settings import Settings


def open_game(group: Group) -> Game | None:
    """The one that is in its lobby or in play."""
    statuses = (Game.Status.LOBBY, Game.Status.PLAYING)
    return group.games.filter(status__in=statuses).order_by("-pk").first()


def usual_settings(group: Group) -> Settings | None:
    """Those that the organiser has saved, if any."""
    return Settings.model_validate(group.settings) if group.settings else None
