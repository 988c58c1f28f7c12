"""Names in HTML. A browser's translation leaves them alone, and they keep their own direction."""

import re
from collections.abc import Sequence
from html import escape

from engine.bidi import reorders, without_controls
from engine.lists import with_commas
from games.markup.commands import inert

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_ORDINARY = re.compile(r'<bdi translate="no"(?: lang="ja")?>(.*?)</bdi>', re.DOTALL)
_ANY = re.compile(r'<bdi [^>]*translate="no"[^>]*>(?:<bdi>.*?</bdi>|.)*?</bdi>', re.DOTALL)
_BETWEEN_TAGS = re.compile("(?<=>)[^<]+")
_REORDERING = '<bdi dir="auto" translate="no">'


def isolated(html: str) -> str:
    """Two right-to-left names would otherwise swap places in "A → B"."""
    return f"<bdi>{without_controls(html)}</bdi>" if reorders(html) else html


def marked(html: str) -> str:
    """With no `dir`, a mark has no box of its own: see base.css."""
    if reorders(html):
        return f"{_REORDERING}{without_controls(html)}</bdi>"
    # On a page in another language, its kanji might be drawn as in Chinese.
    language = ' lang="ja"' if _KANA.search(html) else ""
    return f'<bdi translate="no"{language}>{html}</bdi>' if html else ""


def marked_within(text: str, names: Sequence[str]) -> str:
    """As HTML: a sentence that was worded as plain text."""
    if not names:
        return escape(text)
    any_name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pieces = re.split(f"(?<![A-Za-z])({any_name})(?![A-Za-z])", text)
    return "".join(
        marked(piece) if at % 2 else piece for at, piece in enumerate(map(escape, pieces))
    )


def listed(items: Sequence[str]) -> str:
    """With commas. A list of nothing but ordinary names is marked once, which is far shorter."""
    names = [found[1] for item in items if (found := _ORDINARY.fullmatch(item))]
    if names and len(names) == len(items) and not any("<" in name for name in names):
        return f'<bdi translate="no">{with_commas(names)}</bdi>'
    return with_commas(items)


def with_inert_names(html: str) -> str:
    """For what is pasted where votes are read."""
    return _ANY.sub(lambda names: _BETWEEN_TAGS.sub(lambda name: inert(name[0]), names[0]), html)


def without_marks(html: str) -> str:
    """For what is not read by a browser. What must be isolated still is."""
    return _ORDINARY.sub(r"\1", html).replace(_REORDERING, "<bdi>")
