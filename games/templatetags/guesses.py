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
def may_guess(viewer: Viewer) -> bool:
    """By day, that is."""
    user_id = viewer.user.pk if viewer.user else None
    return viewer.seat is not None and why_no_guess(viewer.loaded, viewer.seat, user_id) is None


@register.filter
def guess_forms(viewer: Viewer) -> list[Json]:
    """One for each player at this screen who may guess now.

    Whom they named is left out where others can look: on a shared device, and behind a seat link,
    which the mod has too.
    """
    loaded = viewer.loaded
    day = loaded.phase
    if not (loaded.is_day and day and day.is_open):
        return []
    user_id = viewer.user.pk if viewer.user else None
    shared = sharers(loaded, user_id)
    forms = []
    for seat in shared or ([viewer.seat] if viewer.seat else []):
        if why_no_guess(loaded, seat, user_id) is None:
            made = seat.guesses.filter(phase=day).first()
            named = loaded.seats[made.target] if made and user_id and not shared else None
            # With a new key, a live page draws the form afresh, and folded.
            key = f"{seat.number}-{day.index}-{named.number if named else bool(made)}"
            state = {"is_shared": bool(shared), "is_made": bool(made), "named": named}
            forms.append({"seat": seat, "key": key, **state})
    return forms
