"""Filling the create form in from a game that exists."""

from typing import Any
from zoneinfo import ZoneInfo

from games.markup.roster import as_pasted
from games.models import Game
from games.reads.settings import Settings


def answers_of(settings: Settings) -> dict[str, Any]:
    pace = settings.pace
    answers = settings.extras | settings.house_rules | settings.options
    answers |= {
        "size": settings.size,
        "access": "public" if settings.is_public else "invitation",
        "pace": pace.key,
        "day": pace.day,
        "night": pace.night,
        "twilight": pace.twilight,
        "prod_after": pace.prod_after,
        "open_after": pace.open_after,
    }
    if settings.starts_at:
        local = settings.starts_at.astimezone(ZoneInfo(settings.time_zone))
        answers["starts_at"] = local.replace(tzinfo=None)
    # A number that was the suggestion goes on following the size.
    for key in settings.left_to_size:
        del answers[key]
    return answers


def answers_like(game: Game) -> dict[str, Any]:
    """For a new game, by the host of an earlier one."""
    title = "" if game.named_after_id else game.title
    answers = answers_of(Settings.of(game).but(title=title, starts_at=None))
    answers["mode"] = game.kind.mode
    if game.kind.has_lobby:
        answers["as_mod"] = game.moderators.filter(user=game.host_id).exists()
    else:
        answers["has_clocks"] = game.has_clocks
        answers["roster"] = as_pasted(list(game.seats.values_list("name", flat=True)))
    return answers
