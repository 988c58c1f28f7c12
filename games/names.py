"""Names at a table. No two may be mistaken for each other, by a reader or by the vote count."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain

from confusable_homoglyphs import confusables
from django.conf import settings
from django.utils.translation import gettext, ngettext

from games.languages import Theme, Wording, worded
from games.locks.readers import unlocked
from games.markup.folding import bare_letters, in_form
from games.markup.vocabulary import NO_LYNCH_SPELLINGS
from games.refusals import Code, Refusal

MAX_LENGTH = 30
RESERVED = ("Mod", "Mods", "The mod", "Moderator", "Unvote", "Vote", "Nobody", *NO_LYNCH_SPELLINGS)
BOT_NAMES = (
    "Quark Photon Neutrino Laser Isotope Tachyon Delta Cosine Eigen Boson Vector Spinor Helix"
    " Flux Graviton Matrix Axion Wavelet Orbital Rho"
).split()
# Letters and marks that take up no visible room.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\uffa0]")
_SAME_STROKES = str.maketrans({"i": "l", "1": "l", "|": "l", "0": "o", "m": "rn", "w": "vv"})


@unlocked
def one_line(text: str) -> str:
    """Single spaces, and nothing invisible. Joiners stay, as some scripts need them."""
    kept = (
        c for c in _BLANK.sub("", text) if c.isprintable() or c.isspace() or c in "\u200c\u200d"
    )
    return " ".join(in_form("NFC", "".join(kept)).split())


def clean_name(typed: str) -> str:
    name = one_line(typed)
    if not any(c.isalnum() for c in name):
        raise Refusal(Code.BAD_NAME, gettext("A name needs at least one letter or digit."))
    if len(name) > MAX_LENGTH:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "A name has at most {most} character, and this has {length}.",
                "A name has at most {most} characters, and this has {length}.",
                MAX_LENGTH,
            ).format(most=MAX_LENGTH, length=len(name)),
        )
    if is_reserved(name):
        raise Refusal(
            Code.BAD_NAME,
            gettext(
                "“{name}” could be taken for the mod or for a vote. Choose another name."
            ).format(name=name),
        )
    return name


def is_reserved(name: str) -> bool:
    return look_alike(name, [*RESERVED, *_names_of_the_mod()]) is not None


@cache
def _names_of_the_mod() -> frozenset[str]:
    """In every language, as any may be read at the same table."""
    names = set()
    for theme in Theme.values:
        for language, _ in settings.LANGUAGES:
            with worded(Wording(language, theme)):
                names |= {gettext("Mod"), gettext("The mod")}
    return frozenset(names)


def check_unlike(name: str, taken: Iterable[str]) -> None:
    if twin := look_alike(name, taken):
        raise Refusal(
            Code.NAME_TAKEN,
            gettext(
                "“{name}” is too like “{other}”, who is in this game. Choose another name."
            ).format(name=name, other=twin),
        )


def numbered_if_taken(name: str, taken: list[str]) -> str:
    stem = name[: MAX_LENGTH - 4].rstrip()
    numbered = (f"{stem} {number}" for number in range(2, 1000))
    return next(each for each in chain([name], numbered) if not look_alike(each, taken))


def look_alike(name: str, others: Iterable[str]) -> str | None:
    keys = _keys(name)
    return next((other for other in others if not keys.isdisjoint(_keys(other))), None)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """The same for names that look the same. The database keeps it unique at each table."""
    letters = in_form("NFKD", name)
    return bare_letters(bare_letters("".join(map(_latin_twin, letters))).translate(_SAME_STROKES))


@lru_cache(maxsize=4096)
def _keys(name: str) -> frozenset[tuple[int, str]]:
    # A Greek capital nu looks like N and a small one like v, so no one key can do both jobs.
    return frozenset(enumerate((name_key(name), name_key(name.casefold()), bare_letters(name))))


@lru_cache(maxsize=4096)
def _latin_twin(letter: str) -> str:
    if letter.isascii():
        return "l" if letter == "|" else letter
    small_capital = re.fullmatch(r"LATIN LETTER SMALL CAPITAL (\w)", unicodedata.name(letter, ""))
    if small_capital:
        return small_capital[1]
    for form in (letter, letter.swapcase()):
        for found in confusables.is_confusable(form, greedy=True) or ():
            for twin in found["homoglyphs"]:
                if (plain := bare_letters(twin["c"])).isascii() and plain:
                    return plain
    return letter


def bot_names(taken: Iterable[str]) -> Iterator[str]:
    taken = list(taken)
    names = (f"{name} {n}" if n > 1 else name for n in range(1, 1000) for name in BOT_NAMES)
    return (name for name in names if not look_alike(name, taken))


def bot_name(taken: Iterable[str]) -> str:
    return next(bot_names(taken))
