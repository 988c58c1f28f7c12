"""The rules by which a few typed words fit a name. The first rule that fits anyone decides."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.markup.folding import Name, Phrase, is_unspaced, without_digits
from games.markup.vocabulary import EVERYDAY, MAY_MEAN_NO_LYNCH, ORDINARY

_MAX_TYPOS = 2
_MIN_INSIDE = 4
_ONE_SOUND = re.compile("[a-z0-9\u3041-\u30ff]")


class Roster:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = {name: Name(name) for name in names}
        self._in_order = list(self.names.values())
        self._letters = [name.letters for name in self._in_order]
        self._longest = max(map(len, self._letters), default=0)
        self._whole: dict[str, list[Name]] = {}
        self._words: dict[str, list[Name]] = {}
        self._initials: dict[str, list[Name]] = {}
        for name in self._in_order:
            self._whole.setdefault(name.letters, []).append(name)
            for word in name.all_words:
                self._words.setdefault(word, []).append(name)
            for initials in name.initials:
                self._initials.setdefault(initials, []).append(name)

    def whole(self, typed: Phrase) -> list[str]:
        """サクラ finds さくら, unless there is a サクラ too."""
        fits = [name for name in self._whole.get(typed.letters, ()) if name.allows(typed)]
        return [name.text for name in [n for n in fits if n.spelt == typed.spelt] or fits]

    def loosely(self, typed: Phrase, inside: bool = True) -> list[str]:
        """Everyone who fits by a rule after the whole name, the likeliest first."""
        letters = typed.letters
        too_short = not letters or (len(letters) < 2 and _ONE_SOUND.match(letters))
        if too_short or len(letters) > self._longest + _MAX_TYPOS:
            return []
        if letters in EVERYDAY or letters in MAY_MEAN_NO_LYNCH:
            return []
        return (
            self._by_prefix(typed)
            or self._by_word(typed)
            or self.by_initials(typed)
            or self._by_typo(typed)
            or (self._by_inside(typed) if inside else [])
        )

    def by_initials(self, typed: Phrase) -> list[str]:
        names = self._initials.get(typed.letters, ())
        return [name.text for name in names if name.allows_between_initials(typed)]

    def _by_prefix(self, typed: Phrase) -> list[str]:
        letters = typed.letters
        fits = [n for n in self._in_order if n.letters.startswith(letters) and n.allows(typed)]
        fits.sort(key=lambda name: (len(letters) not in name.starts, len(name.letters)))
        return [name.text for name in fits]

    def _by_word(self, typed: Phrase) -> list[str]:
        names = self._words.get(typed.letters, ())
        return [name.text for name in names if name.allows(typed, name.letters.find(typed.letters))]

    def _by_typo(self, typed: Phrase) -> list[str]:
        if is_unspaced(typed.letters):
            return []  # たなかたろう isn't たなかじろう
        return [
            name.text
            for name, typos in self._within(typed.letters, _MAX_TYPOS)
            if typos <= (0 if len(name.letters) < 6 else 1 if len(name.letters) < 12 else 2)
            and name.allows(typed, slack=typos)
            # Another number is another person.
            and re.sub(r"\D", "", typed.letters) == re.sub(r"\D", "", name.letters)
        ]

    def _by_inside(self, typed: Phrase) -> list[str]:
        letters = typed.letters
        if len(letters) < _MIN_INSIDE or letters.isdigit() or ORDINARY.issuperset(typed.words):
            return []
        wanted = without_digits(letters)
        fits = [n for n in self._in_order if wanted in n.as_letters and _is_inside(typed, n)]
        if not fits:
            return []
        fits.sort(key=lambda name: not name.letters.rstrip("0123456789").endswith(letters))
        # "Andy" is inside candyman, and as likely means Andrew. A word that a name shows is safe.
        is_shown = any(word.startswith(letters) for word in fits[0].words)
        slips = [] if is_shown else [n for n in self._in_order if _nearly_starts(letters, n)]
        return list(dict.fromkeys(name.text for name in [*fits, *slips]))

    def _within(self, letters: str, typos: int) -> list[tuple[Name, int]]:
        near = process.extract(
            letters, self._letters, scorer=OSA.distance, score_cutoff=typos, limit=None
        )
        return [(self._in_order[place], int(distance)) for _, distance, place in near]


@lru_cache(maxsize=128)
def roster_of(names: tuple[str, ...]) -> Roster:
    return Roster(names)


def _nearly_starts(letters: str, name: Name) -> bool:
    start = name.letters[: len(letters)]
    return start[:1] == letters[0] and OSA.distance(letters, start, score_cutoff=1) <= 1


def _is_inside(typed: Phrase, name: Name) -> bool:
    letters = typed.letters
    wanted = without_digits(typed.letters)
    number = letters[len(letters.rstrip("0123456789")) :]
    for start in range(len(name.letters)):
        if not name.as_letters.startswith(wanted, start):
            continue
        end = start + len(letters)
        piece = name.letters[start:end]
        alike = all(
            a == b or a.isdigit() != b.isdigit() for a, b in zip(letters, piece, strict=True)
        )
        same_number = not number or (
            piece.endswith(number) and not name.letters[end:][:1].isdigit()
        )
        # Nobody calls BlueRice "Eric": a piece that runs over two words starts with the first.
        straddles = start not in name.starts and any(
            at in name.starts and name.letters[at - 1 : at + 1].isalpha()
            for at in range(start + 1, end)
        )
        if alike and same_number and not straddles and name.allows(typed, start):
            return True
    return False
