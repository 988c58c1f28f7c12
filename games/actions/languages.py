"""The languages of a game's open pages, which are those that its frames are drawn in.

A socket reports its language as it opens, and every few minutes. A table of one language writes
once. With more, each keeps a time up, and one that falls behind the others is dropped.
"""

from django.utils import timezone

from games import disk
from games.actions.update import updating
from games.locks import transactions
from games.models import Game

_RENEW_SECONDS = 240
_GONE_SECONDS = 900


def note_language(game: Game, language: str) -> None:
    """It waits for the game's lock, so every update that its page won't fetch has a frame."""

    def note() -> None:
        with updating(game.pk, savepoint=False) as update:
            update.game.languages_in_use = _with(update.game.languages_in_use, language)

    if _with(game.languages_in_use, language) != game.languages_in_use:
        with disk.if_there_is_room():
            transactions.write(note)


def _with(in_use: dict[str, int], language: str) -> dict[str, int]:
    now = int(timezone.now().timestamp())
    if language not in in_use:
        return dict.fromkeys([*in_use, language], now)  # one that was alone has kept no time
    last = in_use[language]
    if len(in_use) == 1 or abs(now - last) < _RENEW_SECONDS:
        return in_use
    # Not by the present time: after a sleep or an outage, the others get their turn to report.
    still_read = {each: at for each, at in in_use.items() if last - at < _GONE_SECONDS}
    return still_read | {language: now}
