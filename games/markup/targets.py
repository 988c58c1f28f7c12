"""Which player a typed name means. A wrong answer is far worse than none."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

NO_LYNCH = "No lynch"
NO_LYNCH_SPELLINGS = frozenset(
    "nolynch nolynching nl noelimination noeliminate noelim nolim noexecution nohang".split()
)
# These start many names, and mean none of them.
_EVERYDAY = frozenset(
    "a an the me my myself you him her them it us we no not none nobody noone now is was in on"
    " to for of or and so out off up all any mod yes here who why".split()
)
_STARTS_A_REASON = frozenset(
    "for because cause cuz bc since as until till again now then and or but so vote unvote".split()
)
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0dff])+")
_MAX_WORDS = 12
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def fold(text: str) -> str:
    """Drop case, accents, spacing and punctuation."""
    if text.isascii():
        return "".join(filter(str.isalnum, text.lower()))
    letters = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return "".join(
        c
        for c in letters.translate(_UNACCENTED)
        if unicodedata.category(c)[0] in "LNM"
        and not ("\u0300" <= c <= "\u036f" or "\ufe00" <= c <= "\ufe0f")
    )


def _words_of(name: str) -> list[str]:
    spaced = "".join(
        f" {c}"
        if (c.isupper() and (a.islower() or (a.isupper() and b.islower())))
        or c.isdigit() != a.isdigit()
        else c
        for a, c, b in zip(f" {name}", name, f"{name[1:]} ", strict=False)
    )
    return [word for word in map(fold, _WORD.findall(spaced)) if word]


@dataclass(frozen=True)
class Match:
    """Everyone whom the first fitting rule fits, and how much of the text named them."""

    names: tuple[str, ...]
    length: int


class Candidates:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = list(dict.fromkeys(names))
        self._folded = {name: fold(name) for name in self._names}
        self._whole: dict[str, list[str]] = {}
        self._words: dict[str, list[str]] = {}
        self._initials: dict[str, list[str]] = {}
        self._known: dict[str, list[str]] = {}
        for name, folded in self._folded.items():
            words = _words_of(name)
            spaced = [fold(word) for word in _WORD.findall(name)]
            self._whole.setdefault(folded, []).append(name)
            for word in {*words, *spaced}:
                self._words.setdefault(word, []).append(name)
            lettered = [word for word in words if not word.isdigit()]
            for initials in {"".join(w[:1] for w in way) for way in (words, spaced, lettered)}:
                self._initials.setdefault(initials, []).append(name)

    def match(self, text: str) -> Match:
        """Read the name that `text` starts with. A reason may follow it."""
        if text.strip() in self._folded:
            return Match((text.strip(),), len(text))
        words = list(_WORD.finditer(text))[: _MAX_WORDS + 1]
        for end, separated in self._cuts(text, words):
            typed = fold(text[:end])
            fits = self._fits(typed) if separated else self._exactly(typed)
            if fits:
                other = re.match(r"\s*(?:or\b|and\b|[/&+]|,)\s*(.*)", text[end:], re.IGNORECASE)
                rivals = self._rivals(other[1]) if other else []
                return Match(tuple(dict.fromkeys([*fits, *rivals])), end)
        return Match((), len(text.rstrip()))

    def nearest(self, text: str) -> tuple[str, ...]:
        """Names to offer to the writer. They are never counted."""
        near = process.extract(fold(text), self._folded, scorer=fuzz.WRatio, score_cutoff=65)
        return tuple(name for _, _, name in near[:3])

    def _rivals(self, text: str) -> list[str]:
        typed = fold(text)
        return [] if len(typed) < 3 and typed not in self._whole else self._fits(typed)

    def _cuts(self, text: str, words: list[re.Match[str]]) -> Iterator[tuple[int, bool]]:
        """Where the name may end, longest first, and whether a clear break follows."""
        for place in reversed(range(min(len(words), _MAX_WORDS))):
            end = words[place].end()
            if place + 1 == len(words):
                yield end, True
                continue
            gap, following = text[end : words[place + 1].start()], words[place + 1][0]
            is_title = gap.strip() == "." and len(words[place][0]) <= 3 and following[0].isupper()
            if is_title:  # "Dr. Who" isn't "Dr", and then a sentence
                yield end, False
            elif (
                re.search(r"[,;:.!?(—–…，。、！]|\s-", gap) or following.lower() in _STARTS_A_REASON
            ):
                yield end, True
            elif " " in gap and (following[0].islower() or following == "I"):
                yield end, False

    def _exactly(self, typed: str) -> list[str]:
        if typed in self._whole:
            return self._whole[typed]
        if typed in NO_LYNCH_SPELLINGS:
            return [NO_LYNCH, *self._initials.get(typed, [])]
        return []

    def _fits(self, typed: str) -> list[str]:
        if typed not in self._known:
            self._known[typed] = self._exactly(typed) or self._loosely(typed)
        return self._known[typed]

    def _loosely(self, typed: str) -> list[str]:
        if typed in _EVERYDAY or (len(typed) < 2 and typed.isascii()):
            return []
        return (
            [name for name, folded in self._folded.items() if folded.startswith(typed)]
            or self._words.get(typed)
            or self._initials.get(typed)
            or [name for name, folded in self._folded.items() if _is_typo(typed, folded)]
        )


def _is_typo(typed: str, name: str) -> bool:
    allowed = 0 if len(name) < 6 else 1 if len(name) < 12 else 2
    if OSA.distance(typed, name, score_cutoff=allowed) > allowed:
        return False
    # Another number is another person.
    return re.sub(r"\D", "", typed) == re.sub(r"\D", "", name)
