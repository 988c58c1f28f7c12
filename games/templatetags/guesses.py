"""What pages show of guesses."""

from django import template

from engine.fields import Json
from games.reads.devices import sharers
from games.reads.guesses import Scores, guess_scores, why_no_guess
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer

register = template.Library()


@register.filter
def scored_guesses(loaded: LoadedGame) -> Scores:
    return loaded.once(guess_scores)


@register.filter
def guesses_tomorrow(viewer: Viewer) -> bool:
    """Whether this player is out, and has only to wait for the next day."""
    loaded = viewer.loaded
    seat = viewer.seat
    if seat is None or not loaded.game.in_play or _takes_guesses(loaded):
        return False
    return why_no_guess(loaded, seat, viewer.user.pk if viewer.user else None) is None


@register.filter
def guess_forms(viewer: Viewer) -> list[Json]:
    """One for each player at this screen who may guess now.

    Whom they named is left out where others can look: on a shared device, and behind a seat link,
    which the mod has too.
    """
    loaded = viewer.loaded
    if not _takes_guesses(loaded):
        return []
    user_id = viewer.user.pk if viewer.user else None
    shared = sharers(loaded, user_id)
    forms = []
    for seat in shared or ([viewer.seat] if viewer.seat else []):
        if why_no_guess(loaded, seat, user_id) is None:
            made = seat.guesses.filter(phase=loaded.phase).first()
            named = loaded.seats[made.target] if made and user_id and not shared else None
            forms.append(
                {"seat": seat, "is_shared": bool(shared), "is_made": bool(made), "named": named}
            )
    return forms


def _takes_guesses(loaded: LoadedGame) -> bool:
    return loaded.is_day and loaded.phase is not None and loaded.phase.is_open
