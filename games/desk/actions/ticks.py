"""Ticking off the outbox's messages. All of a game's mods share the ticks."""

from django.utils.translation import gettext

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.update import GameUpdate
from games.desk.reads.steps import letters_named
from games.models import Event, SentMark, User
from games.refusals import Code, Refusal


@action(rights.running_mod, limits.CONTROLS)
def tick_message(update: GameUpdate, user: User, key: str, undo: bool = False) -> None:
    """`key` is a message's, or a step's number for all of its messages."""
    letters = letters_named(update, key)
    if not letters:
        raise Refusal(Code.NOT_FOUND, gettext("That message is no longer in the outbox."))
    keys = [mark for letter in letters for mark in letter.marks]
    if not undo:
        marks = [SentMark(game=update.game, key=each) for each in keys]
        SentMark.objects.bulk_create(marks, ignore_conflicts=True)
    else:
        update.game.sent_marks.filter(key__in=keys).delete()
    if key == letters[0].key:
        update.emit(Event.Audience.MODS, "refresh", {"letter": key, "is_sent": not undo})
    else:
        update.refresh(Event.Audience.MODS)
