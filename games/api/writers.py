"""Who is calling a route that performs an action, told without loading the game.

The action loads it, under its lock. The same tokens are refused as by `access.viewer_for`.
"""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest

from games.api.access import acting_user, caller_of, check_token_suits, invite_key_of, viewer_for
from games.languages import take_theme
from games.models import Game, User

_PLACE = """
    SELECT id, variant_key, theme,
        is_public OR host_id = %(user)s OR invite_key = %(invite_key)s AS is_open_to_them,
        EXISTS (SELECT 1 FROM games_seat WHERE game_id = game.id AND user_id = %(user)s)
            AS is_seated,
        EXISTS (
            SELECT 1 FROM games_moderator
            WHERE game_id = game.id AND user_id = %(user)s AND role <> 'former'
        ) AS is_mod,
        (SELECT MAX("index") FROM games_phase WHERE game_id = game.id) AS phase_index
    FROM games_game game WHERE code = %(code)s
"""


@dataclass(frozen=True)
class Writer:
    user: User
    game: Game  # with only its id, its variant and its theme
    is_mod: bool
    phase_index: int | None


def writer_for(request: HttpRequest, code: str, invite_key: str = "") -> Writer:
    caller = caller_of(request)
    assert caller is not None
    user = acting_user(caller)
    invite_key = invite_key_of(request, invite_key)
    if not invite_key.isprintable():  # PostgreSQL can't be asked about a NUL
        invite_key = ""
    asked = {"code": code, "user": user.pk, "invite_key": invite_key}
    game: Any = next(iter(Game.objects.raw(_PLACE, asked)), None)
    if game is None:
        raise Http404
    if not (game.is_seated or game.is_mod or game.is_open_to_them):
        viewer_for(request, code)  # it knows the rarer ways to see a game
    take_theme(game.theme)
    check_token_suits(request, game.pk, is_mod=game.is_mod, is_seated=game.is_seated)
    return Writer(user, game, bool(game.is_mod), game.phase_index)


def mod_writer(request: HttpRequest, code: str) -> Writer:
    writer = writer_for(request, code)
    if not writer.is_mod:
        raise Http404
    return writer
