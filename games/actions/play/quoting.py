"""Spotting a post that repeats what the mod said in private."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from django.conf import settings
from django.utils.translation import gettext

from games.delivery.words import welcome_words
from games.languages import Wording, worded
from games.models import Event, Message, Seat
from games.models.rows import rows_of
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

NOT_A_QUOTE = "not_a_quote"
# Lengths are in kana. A Chinese character says about as much as two, and a word as four.
_WORD = 4
_SHORTEST_MESSAGE = 4 * _WORD
_QUOTED = 7 * _WORD
_KANA = r"\u3041-\u30fa\u30fc-\u30ff"
_HAN = r"\u3400-\u9fff"
_PIECE = re.compile(rf"([{_KANA}])|([{_HAN}])|([^\W{_KANA}{_HAN}]+)")
_LENGTH_OF_GROUP: dict[int | None, int] = {1: 1, 2: 2, 3: _WORD}


@dataclass(frozen=True)
class _Text:
    length: int
    joined: str
    runs: frozenset[str]  # every stretch that is just long enough to be a quote

    def quotes(self, private: "_Text") -> bool:
        if private.length >= _QUOTED:
            return not self.runs.isdisjoint(private.runs)
        return private.length >= _SHORTEST_MESSAGE and private.joined in self.joined


def check_not_quoting_the_mod(viewer: Viewer, text: str) -> None:
    if viewer.seat is None:
        return
    typed = _read(text)
    if typed.length < _SHORTEST_MESSAGE:
        return
    if any(map(typed.quotes, _told(viewer.loaded, viewer.seat))):
        raise Refusal(
            Code.QUOTES_THE_MOD,
            gettext(
                "This repeats what the mod told you privately, and quoting that is against the"
                " rules. Put it in your own words."
            ),
            override=NOT_A_QUOTE,
        )


def _told(loaded: LoadedGame, seat: Seat) -> list[_Text]:
    """The welcome is in every language, as they may have read it in any."""
    readable = "seat_id = %s AND kind = 'from_mods' AND (tenure = %s OR NOT is_personal)"
    told = [_read(message.text) for message in rows_of(Message, readable, seat.pk, seat.tenure)]
    for event in rows_of(Event, "seat_id = %s AND is_news AND kind = 'welcome'", seat.pk):
        for language, _ in settings.LANGUAGES:
            with worded(Wording(language, loaded.game.theme)):
                told.append(_read_welcome(welcome_words(loaded, event)))
    return told


def _read(text: str) -> _Text:
    """Scripts with no spaces are read a character at a time."""
    found = list(_PIECE.finditer(text.casefold()))
    pieces = [each[0] for each in found]
    ends = list(accumulate((_LENGTH_OF_GROUP[each.lastindex] for each in found), initial=0))
    runs = frozenset(
        " ".join(pieces[first : bisect_left(ends, start + _QUOTED)])
        for first, start in enumerate(ends)
        if start + _QUOTED <= ends[-1]
    )
    return _Text(ends[-1], f" {' '.join(pieces)} ", runs)


_read_welcome = lru_cache(maxsize=512)(_read)
