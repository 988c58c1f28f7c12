"""Spotting a post that repeats what the mod said in private."""

import re

from games.delivery.words import welcome_words
from games.models import Event, Message
from games.models.rows import rows_of
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

NOT_A_QUOTE = "not_a_quote"
_QUOTED_WORDS = 7


def check_not_quoting_the_mod(viewer: Viewer, text: str) -> None:
    typed = _words(text)
    if viewer.seat is None or len(typed) < 4:
        return
    seat_id = viewer.seat.pk
    readable = "seat_id = %s AND kind = 'from_mods' AND (tenure = %s OR NOT is_personal)"
    messages = rows_of(Message, readable, seat_id, viewer.seat.tenure)
    private = [message.text for message in messages]
    welcomes = rows_of(Event, "seat_id = %s AND is_news AND kind = 'welcome'", seat_id)
    private += [welcome_words(viewer.loaded, event) for event in welcomes]
    joined = f" {' '.join(typed)} "
    runs = {tuple(typed[at : at + _QUOTED_WORDS]) for at in range(len(typed))}
    for words in map(_words, private):
        whole = 4 <= len(words) < _QUOTED_WORDS and f" {' '.join(words)} " in joined
        starts = range(len(words) - _QUOTED_WORDS + 1)
        if whole or any(tuple(words[at : at + _QUOTED_WORDS]) in runs for at in starts):
            raise Refusal(
                Code.QUOTES_THE_MOD,
                "This repeats what the mod told you privately, and quoting that is against the"
                " rules. Put it in your own words.",
                override=NOT_A_QUOTE,
            )


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
