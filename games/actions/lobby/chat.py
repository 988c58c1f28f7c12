"""Talking in the lobby."""

from django.utils.translation import gettext, ngettext

from engine.words import grouped
from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.lobby.seating import check_in_lobby
from games.actions.play.calls import mentioned_people
from games.actions.seats.departures import check_still_here
from games.actions.update import GameUpdate
from games.models import User
from games.names import one_line
from games.reads.lobby import LONGEST_LINE, chat_name
from games.refusals import Code, Refusal


@action(rights.anyone, limits.LOBBY_LINES)
def say(update: GameUpdate, user: User, text: str) -> None:
    check_in_lobby(update)
    check_still_here(user)
    name = chat_name(update, user)
    text = one_line(text)
    if not text:
        raise Refusal(Code.EMPTY, gettext("Write something first."))
    if len(text) > LONGEST_LINE:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "A line has at most {most} character, and this has {length}.",
                "A line has at most {most} characters, and this has {length}.",
                LONGEST_LINE,
            ).format(most=LONGEST_LINE, length=grouped(len(text))),
        )
    line = update.game.lobby_lines.create(user=user, name=name, text=text, created_at=update.now)
    update.redraw("chat", line=line.pk)
    for user_id in mentioned_people(update, text) - {user.pk}:
        update.notify_person(user_id, "mention", {"case": "in_lobby"})


@action(rights.host)
def hide_line(update: GameUpdate, host: User, line: Number = None) -> None:
    _set_hidden(update, line, True)


@action(rights.host)
def show_line(update: GameUpdate, host: User, line: Number = None) -> None:
    _set_hidden(update, line, False)


def _set_hidden(update: GameUpdate, line: int | None, is_hidden: bool) -> None:
    check_in_lobby(update)
    line = line or 0
    if not update.game.lobby_lines.filter(pk=line, topic="").update(is_hidden=is_hidden):
        raise Refusal(Code.NOT_FOUND, gettext("That line is gone."))
    update.redraw("chat", line=line)
