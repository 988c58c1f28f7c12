"""Each language's typed words, from games/locale/*/typed.toml. All of them count at every table."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from games.markup.folding import fold, is_unspaced

ENGLISH = "en"
FILES = {
    file.parent.name: tomllib.loads(file.read_text("utf-8"))
    for file in sorted((Path(__file__).parent.parent / "locale").glob("*/typed.toml"))
}
LANGUAGES = tuple(FILES)

# A word of a script with spaces ends where that script's letters do.
# The range is that of the alphabets up to Arabic: a wider one is slow to compile.
_LETTER = r"(?-i:(?=[^\W_])[\x00-\u06ff]|[\u0300-\u036f])"
STARTS = f"(?<!{_LETTER})"
ENDS = f"(?!{_LETTER})"
_NUMBER = r"\s?(?:\d{1,4}|[〇零一二三四五六七八九十])\s?"


def words(key: str, language: str | None = None) -> list[str]:
    """`key` is such as "votes.unvote". With no language, those of them all. "ja+es" is two."""
    section, name = key.split(".")
    files = [FILES[each] for each in (language.split("+") if language else LANGUAGES)]
    return [word for file in files for word in file.get(section, {}).get(name, ())]


def verb_in(language: str, english: str) -> str:
    """A night question's verb, for a sample that can be pasted back."""
    own = words(f"verbs.{english}", language) if language in FILES and language != ENGLISH else []
    return own[0] if own else english


@cache
def folded(key: str, language: str | None = None) -> frozenset[str]:
    return frozenset(map(fold, words(key, language)))


@cache
def source(key: str, language: str | None = None) -> str:
    return any_of(words(key, language))


@cache
def pattern(key: str, language: str | None = None, shape: str = "{}") -> re.Pattern[str]:
    """The words stand in `shape` at its {}. It is for text that has been `narrowed`."""
    return re.compile(shape.replace("{}", source(key, language)), re.IGNORECASE)


def any_of(listed: Iterable[str]) -> str:
    """A pattern for any of these as a whole word, the longest first."""
    longest_first = sorted(set(listed), key=lambda word: (-len(word), word))
    if not longest_first:
        return "(?!)"
    # Most places in a text start none of them, and this tells at once.
    initials = {form[0] for word in longest_first for form in (word, _unaccented(word))}
    gate = "" if "#" in initials else f"(?=[{re.escape(''.join(sorted(initials)))}])"
    groups: dict[tuple[bool, bool], list[str]] = {}
    for word in longest_first:
        edges = (is_unspaced(word[0]), is_unspaced(word[-1]))
        groups.setdefault(edges, []).append("".join(map(_letter, word)))
    # Grouped by their edges, as those are slow to compile.
    choices = (
        f"{'' if starts_freely else STARTS}(?:{'|'.join(group)}){'' if ends_freely else ENDS}"
        for (starts_freely, ends_freely), group in groups.items()
    )
    return f"(?:{gate}(?:{'|'.join(choices)}))"


def with_english_phases(text: str) -> str:
    """“第2夜” and “Noche 2” become “night 2”, and so with days."""
    text = pattern("phases.night").sub(lambda night: f" night {_number_in(night[0])} ", text)
    return pattern("phases.day").sub(lambda day: f" day {_number_in(day[0])} ", text).strip(" ")


def _number_in(phase: str) -> int:
    digits = re.search(r"\d+", phase)
    return int(digits[0] if digits else unicodedata.numeric(next(filter(str.isnumeric, phase))))


def _unaccented(word: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


def _letter(letter: str) -> str:
    """An accent may be left out, and none may be added: "votó" isn't "voto"."""
    if letter == "#":
        return _NUMBER
    if letter == ":":
        return " ?: ?"
    if letter.isascii() or is_unspaced(letter):
        return re.escape(letter)
    return f"(?:{letter}|{_unaccented(letter)}[\u0300-\u036f]?)"
