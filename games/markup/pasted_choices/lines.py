"""A paste from a forum or a chat, as bare lines that know whose quote they stood in."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from games.markup.folding import UNSPACED, narrowed

LONGEST_LINE = 500
_LONGEST_AUTHOR = 100
_QUOTE_TAG = re.compile(
    r'\[quote(?P<author>="[^"\n]{0,300}"[^\[\]\n]{0,300}|[= ][^\[\]\n]*)?\]|\[/quote\]',
    re.IGNORECASE,
)
_AUTHOR = re.compile(
    r"""\s*(?:author|name)?=?\s*(?:"([^"]*)"|'(.*?)'(?:\s\w+=|$)|(.*?)(?:\s\w+=|$))"""
)
# What forums put round the name: "In [url=…]post 7[/url], Ada", "Ada, post: 7" and "Ada;7".
_ROUND_AUTHOR = re.compile(r"^In .{0,250}?\[/\w+\], |, ?post: ?\d.*|;n?\d+$")
_STYLE = re.compile(
    r"\[/?(?:b|i|u|\*|list|colou?r|size|font|user|mention|url|code|highlight|center|spoiler)"
    r"(?:=[^\[\]]*)?\]|\*\*|`|\|\||\(edited\)",
    re.IGNORECASE,
)
_LEAD = re.compile(
    rf"^(?:\(?\d{{1,3}}[.),](?=[{UNSPACED}])|[・①-⑳]|"
    r"[\s>•·◦]|[-*+–—#]+\s|\(?\d{1,3}[.)]\s|\[\d{1,2}[:/.][^\[\]]*\]"
    r"|[\d/.]{6,10}, \d\d?:\d\d(?:\s[AP]M)? - )+"
)
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\ufeff\u200b\u200e\u200f\u2066-\u2069]|^```\w*$", re.MULTILINE
)
_QUOTED_CELL = re.compile(r'(?<![^\n\t,;])"(?:[^"]|""){1,1000}"(?![^\n\t,;])')
_STRIKE = re.compile(r"\[(/?)(?:s|strike|del)\]|~~", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    typed: str
    authors: tuple[str, ...] = ()  # of the quotes round it, the outermost first
    is_struck: bool = False  # by a strike that began on an earlier line
    problem: str = ""  # why it can't be read where it stands

    @cached_property
    def unstyled(self) -> str:
        return _STYLE.sub("", re.sub(r"&#?\w{2,6};", _unescaped, narrowed(self.typed)))

    @cached_property
    def bare(self) -> str:
        """Without styles, bullets, numbers or a chat's time."""
        return _LEAD.sub("", self.unstyled).strip()

    def as_pasted(self, heading: str = "") -> str:
        """Text that means on its own what this line meant where it stood."""
        typed = f"[s]{self.typed.strip()}[/s]" if self.is_struck else self.typed.strip()
        text = f"{heading}\n{typed}".strip()
        for author in reversed(self.authors):
            text = f'[quote="{author}"]{text}[/quote]' if author else f"[quote]{text}[/quote]"
        return text


def _unescaped(entity: re.Match[str]) -> str:
    """A line stays one line, even with "&#10;" in it."""
    return re.sub(r"[\r\n]", " ", html.unescape(entity[0]))


def tidied(pasted: str) -> str:
    """With plain line ends, nothing unseen, and each of a sheet's rows on one line."""
    text = _UNSEEN.sub("", "\n".join(pasted.splitlines()))
    return _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)


def lines_of(pasted: str) -> Iterator[Line]:
    text = tidied(pasted)
    authors: tuple[str, ...] = ()
    depth = 0
    start = 0
    for tag in _QUOTE_TAG.finditer(text):
        yield from _lines(text[start : tag.start()], authors)
        start = tag.end()
        if tag[0].startswith("[/"):
            depth = max(depth - 1, 0)
            authors = authors[:depth]
        else:
            depth += 1
            authors = (*authors, _author(tag["author"] or ""))[:2]  # deeper is no different
        yield Line("", authors)
    yield from _lines(text[start:], authors)


def _lines(text: str, authors: tuple[str, ...]) -> Iterator[Line]:
    last_strike = max((mark.end() for mark in _STRIKE.finditer(text)), default=0)
    is_struck = False
    at = 0
    for typed in text.splitlines(keepends=True):
        yield Line(typed.splitlines()[0], authors, is_struck and at < last_strike)
        at += len(typed)
        for mark in _STRIKE.finditer(typed):
            is_struck = not is_struck if mark[0] == "~~" else not mark[1]


def _author(written: str) -> str:
    found = _AUTHOR.match(html.unescape(written[:LONGEST_LINE]))
    name = "".join(filter(None, found.groups())) if found else ""
    return _ROUND_AUTHOR.sub("", name)[:_LONGEST_AUTHOR]
