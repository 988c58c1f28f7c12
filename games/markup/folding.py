"""Names and typed text as bare letters, with a note of what stood between them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Literal

# Many scripts write vowels and tones as marks, which `\w` leaves out.
WORD = re.compile(
    r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0dff"
    r"\u0e31-\u0e3a\u0e47-\u0e4e\u3099\u309a])+"
)
# The letters of Japanese and Chinese, which put no spaces between words.
UNSPACED = "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
_UNSPACED = re.compile(f"[{UNSPACED}]")
_VOICED_KANA = re.compile("[\u3041-\u30ff][\u3099\u309a]")
_HIRAGANA = {katakana: katakana - 0x60 for katakana in (*range(0x30A1, 0x30F7), 0x30FD, 0x30FE)}
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000、､。｡｢｣", " ,,..「」"
)
_MAX_WORDS = 16
_SHORT = 200
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_ACCENTS_AND_ASCII_GAPS = re.compile(r"[\u0300-\u036f\ufe00-\ufe0f\x00-/:-@\[-`{-\x7f]+")
_FOR_DIGITS = str.maketrans("0123456789l", "oizeasgtbgi")
# People write these between a name's words, whatever the name itself has there.
_JOINERS = frozenset("-.'・·")
# Unicode's own limit for a run of marks (UAX 15). The two named letters decompose to marks.
_MANY_MARKS = re.compile(r"(?:[^\w\x00-\x7f]|[\uff9e\uff9f]){30}")


def in_form(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """A piece at a time, as Python takes quadratic time to sort a long run of marks."""
    if len(text) <= _SHORT:
        return unicodedata.normalize(form, text)
    cuts = [0, *(run.end() for run in _MANY_MARKS.finditer(text)), len(text)]
    return "".join(unicodedata.normalize(form, text[start:end]) for start, end in pairwise(cuts))


def is_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED.search(text) is not None


def narrowed(text: str) -> str:
    """What an input method typed at full width, in ASCII. Every character keeps its place."""
    return text if text.isascii() else text.translate(_NARROW)


def in_hiragana(decomposed: str) -> str:
    """Voiced kana are put together again, so that ハ isn't the start of バ."""
    if decomposed.isascii():
        return decomposed
    letters = decomposed.translate(_HIRAGANA)
    return _VOICED_KANA.sub(lambda kana: unicodedata.normalize("NFC", kana[0]), letters)


def fold(text: str) -> str:
    """Drop case, accents, spacing, punctuation and the difference between the two kana."""
    return _fold_short(text) if len(text) <= _SHORT else in_hiragana(bare_letters(text))


@lru_cache(maxsize=256)  # the words round a vote are asked about many times
def _fold_short(text: str) -> str:
    return in_hiragana(bare_letters(text))


def bare_letters(text: str) -> str:
    """Drop case, accents, spacing and punctuation. Seats' stored keys are made with this."""
    if text.isascii():
        return "".join(filter(str.isalnum, text.lower()))
    letters = in_form("NFKD", in_form("NFKD", text).casefold())
    letters = _ACCENTS_AND_ASCII_GAPS.sub("", letters).translate(_UNACCENTED)
    if letters.isalnum():
        return letters
    return "".join(c for c in letters if unicodedata.category(c)[0] in "LNM")


def without_digits(letters: str) -> str:
    """Read digits as the letters that they look like. 1 is i or l, so those become one."""
    return letters.translate(_FOR_DIGITS)


def punctuation(gap: str) -> frozenset[str]:
    """An underscore is only spacing."""
    plain = in_form("NFKC", gap).replace("’", "'")
    return frozenset(c for c in plain if c != "_" and unicodedata.category(c)[0] in "PS")


@dataclass(frozen=True)
class Phrase:
    """The first few words of a text."""

    letters: str = ""
    words: tuple[str, ...] = ()
    # The punctuation between its words, by how many letters come before it.
    gaps: dict[int, frozenset[str]] = field(default_factory=dict)
    end: int = 0
    spelt: str = ""  # its letters, in the kana that they were typed in

    @property
    def has_only_joiners(self) -> bool:
        return all(marks <= _JOINERS for marks in self.gaps.values())


def phrases(text: str) -> Iterator[Phrase]:
    """The first word, then the first two, and so on."""
    phrase = Phrase()
    for word in WORD.finditer(text):
        gap = text[phrase.end : word.start()]
        spelt = bare_letters(gap + word[0])
        letters = in_hiragana(spelt)
        gaps = {len(phrase.letters): punctuation(gap)} if phrase.words else {}
        phrase = Phrase(
            phrase.letters + letters,
            (*phrase.words, letters),
            phrase.gaps | gaps,
            word.end(),
            phrase.spelt + spelt,
        )
        yield phrase
        if len(phrase.words) == _MAX_WORDS:
            return


class Name:
    def __init__(self, text: str) -> None:
        whole = [Phrase(), *phrases(text)][-1]
        self.text = text
        self.letters = fold(text)
        self.spelt = bare_letters(text)
        self.as_letters = without_digits(self.letters)
        self.gaps = whole.gaps
        self.marks = punctuation(text)
        self.words = _shown_words(text)
        self.starts = {0, *accumulate(map(len, self.words))}
        self.all_words = {*self.words, *whole.words}
        lettered = [word for word in self.words if not word.isdigit()]
        self.initials = {
            "".join(word[:1] for word in way) for way in (self.words, whole.words, lettered)
        }
        self.initials.add("".join(word if word.isdigit() else word[0] for word in self.words))

    def allows(self, typed: Phrase, offset: int = 0, slack: int = 0) -> bool:
        """Whether the typed punctuation fits, when the phrase is laid over the name at `offset`."""
        return all(
            any(self._allows_at(offset + at + shift, marks) for shift in range(-slack, slack + 1))
            for at, marks in typed.gaps.items()
            if marks
        )

    def allows_between_initials(self, typed: Phrase) -> bool:
        return all(marks <= self.marks | _JOINERS for marks in typed.gaps.values())

    def shows_the_words_of(self, typed: Phrase) -> bool:
        return self.starts.issuperset(typed.gaps)

    def _allows_at(self, at: int, marks: frozenset[str]) -> bool:
        return at in self.starts and marks <= self.gaps.get(at, frozenset()) | _JOINERS


def _shown_words(name: str) -> list[str]:
    """Spacing, punctuation, capitals and digits all show where a word starts."""
    spaced = "".join(
        f" {c}"
        if (c.isupper() and (a.islower() or (a.isupper() and b.islower())))
        or c.isdigit() != a.isdigit()
        else c
        for a, c, b in zip(f" {name}", name, f"{name[1:]} ", strict=False)
    )
    return [word for word in map(fold, WORD.findall(spaced)) if word]
