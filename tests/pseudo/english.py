"""Finding words of plain ASCII among those that people see or hear."""

import re
from html.parser import HTMLParser

from games.names import BOT_NAMES
from tests.records import NAMES

_WORD = re.compile(r"\b[A-Za-z]+\b")
_SAME_IN_EVERY_LANGUAGE = {
    "API",
    "BBCode",
    "CSV",
    "Discord",
    "English",
    "HTML",
    "JSON",
    "Markdown",
    "UTC",
}
_SAME_IN_EVERY_LANGUAGE |= {"B", "I", "S"}  # the signs for bold, italic and struck out
_NAMES = {*NAMES, *BOT_NAMES, "Eve", "Morgan", "Zed", "testserver"}
_NO_WORDS = re.compile(
    r"""
    \S*\w/\w\S* | https?://\S+  # an address or a time zone
    | \S+@\S+
    | \[/?[a-z*]+(=[^\]]*)?\]  # BBCode
    | \ue000\w+\ue000  # a gap, which a script fills
    | <t:\d+:\w>  # a time on Discord
    | \b[B-DF-HJ-NP-TV-Z]{3}\s?[B-DF-HJ-NP-TV-Z]{3}\b  # a room code
    """,
    re.VERBOSE,
)
_READ_OUT = re.compile(
    "aria-(label|description|valuetext)|title|placeholder|alt|label"
    "|data-(confirm|closed|empty|thanks|unanswered|unsaved)"
)
_NOT_READ = {"script", "style", "code"}
_NOT_TO_TRANSLATE = {("lang", "en"), ("name", "time_zone")}
_NEVER_CLOSED = {"br", "col", "hr", "img", "input", "link", "meta", "source", "wbr"}


def english_in_text(text):
    """Each word, with its surroundings."""
    text = _NO_WORDS.sub("…", " ".join(text.split()))
    return {
        found[0]: text[max(0, found.start() - 30) : found.end() + 30]
        for found in _WORD.finditer(text)
        if found[0] not in _SAME_IN_EVERY_LANGUAGE and found[0] not in _NAMES
    }


def english_in(html):
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return reader.found


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = {}
        self._passing_over = []  # the open tags, from the first whose text isn't the site's words

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if value and _READ_OUT.fullmatch(name):
                self.found |= english_in_text(value)
        is_passed_over = tag in _NOT_READ or not _NOT_TO_TRANSLATE.isdisjoint(attributes)
        is_passed_over &= tag != "html"  # a whole page in English is a fault
        if (self._passing_over or is_passed_over) and tag not in _NEVER_CLOSED:
            self._passing_over.append(tag)

    def handle_endtag(self, tag):
        while tag in self._passing_over and self._passing_over.pop() != tag:
            pass

    def handle_data(self, text):
        if not self._passing_over:
            self.found |= english_in_text(text)
