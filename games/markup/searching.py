"""Posts and queries are folded alike, so that typography never hides a match."""

import re
from itertools import islice

from games.markup.folding import UNSPACED, in_form, in_hiragana

_MOST_TERMS = 10
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\ufe00-\ufe0f]")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ′`´", "'")
    | dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"}
)
_WORD = rf'(?:[^\s"、。¿¡,]|(?<![{UNSPACED}]),)+'
_TERM = re.compile(rf"""["]([^"]+)"|(?<!\S)'(.{{1,200}}?)'(?!\S)|({_WORD})""")
_CORNER_BRACKETS = re.compile("[「」『』]")


def folded(text: str) -> str:
    letters = in_form("NFKD", text.casefold().translate(_PLAIN)).casefold()
    plain = in_hiragana(_ACCENTS_AND_INVISIBLES.sub("", letters).translate(_PLAIN))
    return " ".join(plain.split())


def terms(query: str) -> list[str]:
    """Each word, and each phrase in quotes. A post must hold them all."""
    asked = _CORNER_BRACKETS.sub('"', folded(query))
    found = ("".join(term.groups("")).strip() for term in _TERM.finditer(asked))
    return list(islice(filter(None, found), _MOST_TERMS)) or [folded(query)]
