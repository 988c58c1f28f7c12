"""Whether a shared screen is there to show a party's lesson."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game
from games.reads.loaded import LoadedGame

_LONGEST_SILENCE = timedelta(seconds=15)  # static/js/screen.js reports every 5


def wants_a_screen(loaded: LoadedGame) -> bool:
    return loaded.in_lesson or (loaded.game.in_lobby and loaded.game.kind.opens_with_a_lesson)


def is_on_a_screen(game: Game) -> bool:
    seen = game.screen_seen_at
    return seen is not None and timezone.now() - seen < _LONGEST_SILENCE
