"""A party's lesson is its welcome. Pages work out the slide from the deadline."""

from datetime import timedelta

from django.utils.translation import gettext

from games.actions import rights
from games.actions.door import action
from games.actions.update import GameUpdate, updating
from games.locks import transactions
from games.models import User
from games.reads.loaded import LoadedGame
from games.reads.screens import is_on_a_screen, wants_a_screen
from games.refusals import Code, Refusal

_LENGTH = timedelta(minutes=1)  # as in static/js/slides.js


def play_from_the_start(update: GameUpdate) -> None:
    assert update.phase is not None
    update.phase.deadline = update.clock + _LENGTH
    update.phase.due_at = update.phase.deadline
    update.refresh()


@action(rights.host)
def repeat_lesson(update: GameUpdate, host: User) -> None:
    if not update.in_lesson:
        raise Refusal(Code.WRONG_PHASE, gettext("The lesson isn't playing."))
    _check_not_paused(update)
    play_from_the_start(update)


@action(rights.host)
def skip_lesson(update: GameUpdate, host: User) -> None:
    if not update.in_lesson:
        return  # tapped twice, or just as it ended
    assert update.phase is not None
    _check_not_paused(update)
    update.phase.due_at = update.clock
    update.hurry()


def note_a_screen(loaded: LoadedGame) -> None:
    """A screen has nobody signed in, so this passes no door."""

    def note() -> None:
        with updating(loaded.game.pk, savepoint=False) as update:
            if update.in_lesson and not is_on_a_screen(update.game):
                update.refresh()
            update.game.screen_seen_at = update.now

    if wants_a_screen(loaded):
        transactions.write(note)


def _check_not_paused(update: GameUpdate) -> None:
    if update.game.paused_at:
        raise Refusal(Code.PAUSED, gettext("The game is paused."))
