"""The names in pasted votes. The vote reader's matching, held to one name and no more."""

import html
import re
from collections.abc import Sequence

from engine.words import gettext
from games.markup import typed as typed_words
from games.markup.folding import WORD, fold, in_form, is_unspaced
from games.markup.pasted_choices.names import Unclear as Unclear
from games.markup.pasted_choices.names import could_be, more_than_a_name, no_player
from games.markup.targets import NO_LYNCH, Candidates
from games.markup.tree import escape

_FIRST_STAND_IN = 0xE100
_STAND_IN = re.compile("[\ue100-\uefff]")
_UNSEEN = re.compile("[\u200b\u200e\u200f\u2060\u2066-\u2069\ufeff\ue000-\uefff]")
_BETWEEN = re.compile(
    rf"[,;&+|\t·•、]|\band\b|\s/\s|\s(?=@)|\s{typed_words.source('names.and')}\s", re.IGNORECASE
)
# A post's number, or how many posts a voter has made.
_NUMBER = re.compile(r"[(\[] ?(?:#|post #?|p)?\d{1,6}(?: posts?)? ?[)\]]|#\d{1,6}", re.IGNORECASE)
_NOT_VOTING = typed_words.folded("day.not_voting") | frozenset(
    "notvoting novote unvotes notvoted nonvoters nonvoting unvote unvoted unvoting yettovote"
    " didnotvote didntvote hasnotvoted hasntvoted havenotvoted haventvoted notvotingyet"
    " playersnotvoting".split()
)
_NOBODY = frozenset(("", "none", "nobody", "noone", "novotes", "na")) | typed_words.folded(
    "day.none"
)


def _evened(text: str) -> str:
    text = re.sub(r"&(?:nbsp|amp|gt|lt|quot|#\d{2,4});", lambda code: html.unescape(code[0]), text)
    return in_form("NFKC", _UNSEEN.sub("", text))


class Names:
    """A name that holds more than letters travels as one stand-in, so it can't pass for layout."""

    def __init__(self, names: Sequence[str]) -> None:
        self._candidates = Candidates(names)
        self._folded = {fold(name) for name in names} - {""}
        self._awkward = [name for name in names if not name.isalpha() and not name.isdigit()]
        self._stand_ins = {
            form: chr(_FIRST_STAND_IN + place)
            for place, name in enumerate(self._awkward)
            for form in (_evened(name).lower(), escape(_evened(name)).lower())
        }
        forms = "|".join(map(re.escape, sorted(self._stand_ins, key=len, reverse=True))) or "(?!)"
        self._awkward_name = re.compile(rf"(?<![^\W_])(?:{forms})(?![^\W_])", re.IGNORECASE)

    def packed(self, text: str) -> str:
        return self._awkward_name.sub(
            lambda name: self._stand_ins.get(name[0].lower(), name[0]), _evened(text)
        )

    def unpacked(self, text: str, as_markup: bool = False) -> str:
        def name_of(stand_in: re.Match[str]) -> str:
            name = self._awkward[ord(stand_in[0]) - _FIRST_STAND_IN]
            return escape(name) if as_markup else name

        return _STAND_IN.sub(name_of, text)

    @property
    def candidates(self) -> Candidates:
        return self._candidates

    def is_whole(self, text: str) -> bool:
        return (
            bool(_STAND_IN.fullmatch(text.strip(" @:")))
            or fold(self.unpacked(text)) in self._folded
        )

    def are_in(self, text: str) -> bool:
        words = (fold(word) for word in WORD.findall(text))
        runs_on = is_unspaced(text) and self._candidates.whole_names_in(text)
        return bool(_STAND_IN.search(text) or runs_on) or not self._folded.isdisjoint(words)

    def player(self, text: str) -> str:
        name = self._one(text)
        if name == NO_LYNCH:
            raise Unclear(gettext("“Nobody out” stands where a voter should."))
        return name

    def target(self, text: str) -> str | None:
        """None is no vote at all."""
        return None if self.means_not_voting(text) else self._one(text)

    def means_not_voting(self, text: str) -> bool:
        return fold(self.unpacked(text)) in _NOT_VOTING and not self.is_whole(text)

    def split(self, text: str) -> list[str]:
        """The items of a list of voters, which are still to be matched."""
        text = _NUMBER.sub("", text).strip(" \t.")
        if text[:1] + text[-1:] in ("()", "[]"):
            text = text[1:-1]
        items = [item.strip() for item in _BETWEEN.split(text)]
        items = [i for i in items if self.is_whole(i) or fold(self.unpacked(i)) not in _NOBODY]
        if len(items) == 1 and not self.is_whole(items[0]):
            words = items[0].split()
            return words if all(map(self.is_whole, words)) else items
        return items

    def _one(self, text: str) -> str:
        text = _NUMBER.sub("", text).strip(' \t@"“”.。!:')
        typed = self.unpacked(text)
        if _STAND_IN.fullmatch(text):
            return typed
        if not typed:
            raise no_player("", ())
        found = self._candidates.match(typed)
        if len(found.names) > 1:
            raise could_be(typed, found.names)
        if not found.names:
            raise no_player(typed, self._candidates.nearest(typed))
        if fold(typed[found.length :]) or re.search(r"[?~()\[\]]", text):
            raise more_than_a_name(typed)
        return found.names[0]
