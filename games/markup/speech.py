"""A post's own words as one string: what is left without its quotes, code and the like."""

import re
from bisect import bisect_right

from games.markup.tree import LAYOUT, SHIELDS, Document, Node

EDGE = "\0"
"""Stands where bold text or a vote tag starts or ends."""

# ">99%" and ">_<" are drawn as quotes, and were hardly meant as any.
_ACCIDENTAL_QUOTE = re.compile(r" {0,3}>++(?![\s*\[]|__)")


class Speech:
    def __init__(self, document: Document) -> None:
        self.source = document.text
        self._parts: list[str] = []
        self._starts: list[int] = []
        self._origins: list[tuple[int, Node | None]] = []
        self._size = 0
        # With a broken quote, nobody can tell which side of it the writer is on.
        self._sure_from = 0
        self._sure_to = 0 if document.overflowed else len(self.source)
        self._under_quote: set[int] = set()
        self._accidents: set[int] = set()
        self._walk(document.root, None)
        self.text = "".join(self._parts)
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", self.source))]

    def offset(self, at: int) -> int:
        """Where a character stands in the post."""
        part = bisect_right(self._starts, at) - 1
        return self._origins[part][0] + at - self._starts[part]

    def emphasis(self, at: int) -> Node | None:
        """The bold text or the vote tag that a character stands in."""
        return self._origins[bisect_right(self._starts, at) - 1][1]

    def may_be_quoted(self, offset: int) -> bool:
        is_sure = self._sure_from <= offset < self._sure_to
        is_under_quote = self._line_of(offset) in self._under_quote
        # An input method's ＞ isn't drawn as a quote, and is meant as one.
        is_under_quote = is_under_quote or self.source.startswith("＞", self._line_of(offset))
        return not is_sure or is_under_quote or self.is_quoted_by_accident(offset)

    def is_quoted_by_accident(self, offset: int) -> bool:
        return self._line_of(offset) in self._accidents

    def _line_of(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset) - 1]

    def _is_accidental_quote(self, node: Node) -> bool:
        if node.opener != ">" or node.start in self._under_quote:
            return False
        return bool(_ACCIDENTAL_QUOTE.match(self.source, node.start))

    def _walk(self, node: Node, emphasis: Node | None) -> None:
        if node.kind == "text":
            self._say(node.value, node.start, emphasis)
        elif node.kind == "stray":
            self._sure_from = node.end
        elif self._is_accidental_quote(node):
            self._accidents.add(node.start)
            self._under_quote.add(node.end + 1)
            for child in node.children:
                self._walk(child, emphasis)
        elif node.opener == "`" and self.source[node.start - 1 : node.start].isalpha():
            self._say(f"'{node.value}'", node.start, None)  # two apostrophes, as in don`t
        elif node.kind in SHIELDS and node.closed:
            if node.is_line:  # Markdown would carry the quote on into the next line
                self._under_quote.add(node.end + 1)
            self._say("\n" if node.kind == "quote" else " ", node.start, emphasis)
        elif node.kind in ("vote", "unvote") or (
            node.kind == "bold" and node.closed and emphasis is None
        ):
            self._say(EDGE, node.start, None)
            if node.kind != "bold":
                self._say(f"{node.kind}: ", node.start, node)
            for child in node.children:
                self._walk(child, node)
            self._say(EDGE, node.end, None)
        elif node.kind in LAYOUT:
            self._walk_layout(node, emphasis)
        else:
            if node.kind in SHIELDS:
                self._sure_to = min(self._sure_to, node.start)
            if node.kind == "item":
                self._say("\n", node.start, emphasis)
            for child in node.children:
                self._walk(child, emphasis)

    def _walk_layout(self, node: Node, emphasis: Node | None) -> None:
        """Each part stands on lines of its own, so a vote never runs from one cell to the next."""
        self._say("\n" if node.closed else node.opener, node.start, emphasis)
        if node.closed and node.title:  # never bold, but its writer is told if it looks like a vote
            self._say(f"{node.title}\n", node.start + node.opener.rindex(node.title), None)
        for child in node.children:
            self._walk(child, emphasis)
        if node.closed:
            self._say("\n", node.end - 1, emphasis)

    def _say(self, words: str, offset: int, emphasis: Node | None) -> None:
        self._parts.append(words)
        self._starts.append(self._size)
        self._origins.append((offset, emphasis))
        self._size += len(words)
