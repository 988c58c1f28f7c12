"""Reading rendered HTML into the little that every forum and chat can show."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from itertools import groupby
from typing import Literal

from games.markup.name_marks import with_inert_names, without_marks

Kind = Literal["text", "heading", "list", "table", "code", "quote", "spoiler"]
Mark = Literal["spoiler", "strike", "bold"]
Marks = frozenset[Mark]

_KINDS: dict[str, Kind] = {
    "h2": "heading",
    "h3": "heading",
    "summary": "heading",
    "caption": "heading",
    "ul": "list",
    "ol": "list",
    "table": "table",
    "p": "text",
    "div": "text",
    "cite": "text",
    "blockquote": "quote",
    "pre": "code",
}
_MARKS: dict[str, Mark] = {"strong": "bold", "b": "bold", "s": "strike", "details": "spoiler"}
_VOID = ("br", "hr", "img", "input", "wbr")
_UNSHOWN = ("svg", "progress", "button", "form")
_LONGEST_LINK = 500
_WIDEST_TABLE = 200


@dataclass(frozen=True)
class Span:
    text: str
    kind: Literal["", "code", "link"] = ""
    marks: Marks = frozenset()


Line = list[Span]


@dataclass(frozen=True)
class Bullet:
    depth: int = 0
    number: int | None = None


@dataclass
class Block:
    kind: Kind
    # In a table, each span is a cell. A spoiler's line is its title.
    lines: list[Line] = field(default_factory=list)
    bullets: list[Bullet] = field(default_factory=list)  # of a list, one for each line
    inside: list["Block"] = field(default_factory=list)  # of a quote or a spoiler


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    children: list["_Element | str"] = field(default_factory=list)

    def all(self, *tags: str) -> list["_Element"]:
        """The outermost descendants with one of these tags."""
        found: list[_Element] = []
        for child in self.children:
            if isinstance(child, _Element):
                found += [child] if child.tag in tags else child.all(*tags)
        return found


class _Parser(HTMLParser):
    """Only for our own templates, which close every tag."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [_Element("div")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        element = _Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self.open.pop()

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)


def read_html(html: str) -> list[Block]:
    parser = _Parser()
    parser.feed(without_marks(with_inert_names(html)))
    parser.close()
    return _flow(parser.open[0], frozenset())


def _kind(element: _Element) -> Kind | None:
    """None for what runs on in a line."""
    if element.tag != "details":
        return _KINDS.get(element.tag)
    is_a_few_words = not _title(element) and len(element.all("br", *_KINDS)) == 1
    return None if is_a_few_words else "spoiler"


def _title(details: _Element) -> str:
    summaries = details.all("summary")[:1]
    titled = [each for each in summaries if each.attributes.get("class") != "untitled"]
    return " ".join(map(_words, titled))


def _holds_a_block(node: _Element | str) -> bool:
    if isinstance(node, str) or node.tag in (*_UNSHOWN, "summary"):
        return False
    return _kind(node) is not None or any(map(_holds_a_block, node.children))


def _body(element: _Element) -> list[_Element | str]:
    """A spoiler's summary is its title, and no part of what it hides."""
    if element.tag != "details":
        return element.children
    return [c for c in element.children if isinstance(c, str) or c.tag != "summary"]


def _flow(element: _Element, marks: Marks) -> list[Block]:
    """`marks` are those of the elements round it: a whole list can be struck out."""
    blocks: list[Block] = []
    loose: Line = []
    for child in _body(element):
        if isinstance(child, _Element) and (_kind(child) or _holds_a_block(child)):
            blocks += [Block("text", _lines(loose)), *_blocks(child, marks)]
            loose = []
        else:
            loose += _spans(child, marks)
    blocks.append(Block("text", _lines(loose)))
    return [block for block in blocks if block.lines or block.inside]


def _blocks(element: _Element, marks: Marks) -> list[Block]:
    match _kind(element):
        case "heading":
            return [Block("heading", _lines(_spans(element, marks | {"bold"})))]
        case "list":
            return _list(element, marks)
        case "table":
            captions = [b for caption in element.all("caption") for b in _blocks(caption, marks)]
            return [*captions, _table(element, marks)]
        case "code":
            lines = _verbatim(element).split("\n")
            if "strike" in marks:
                return [Block("text", [[Span(line, "code", marks)] for line in lines])]
            return [Block("code", [[Span(line)] for line in lines])]
        case "quote":
            return [Block("quote", inside=_flow(element, marks))]
        case "spoiler":
            title = _title(element)
            lines_of_title = [[Span(title)]] if title else []
            return [Block("spoiler", lines_of_title, inside=_flow(element, marks))]
    return _flow(element, _with_mark_of(element, marks))


def _list(element: _Element, marks: Marks) -> list[Block]:
    """An item's own list goes on in this one, and any other block of it comes in between."""
    blocks = [Block("list")]
    for bullet, item in _items(element):
        parts = [Block("text", [_spans(item, marks)])]
        if item.all("ul", "ol", "pre", "blockquote", "details", "table"):
            parts = _flow(item, marks)
        lead = parts.pop(0).lines if parts and parts[0].kind == "text" else []
        words = tidy([span for line in lead for span in (*line, Span(" "))])
        if words or parts:
            blocks[-1].lines.append(words)
            blocks[-1].bullets.append(bullet)
        for part in parts:
            if part.kind == "list":
                blocks[-1].lines += part.lines
                blocks[-1].bullets += [replace(b, depth=b.depth + 1) for b in part.bullets]
            else:
                blocks += [part, Block("list")]
    return blocks


def _items(element: _Element) -> Iterator[tuple[Bullet, _Element]]:
    """The site's own lists have a class, and show no numbers."""
    is_numbered = element.tag == "ol" and "class" not in element.attributes
    following = int(element.attributes.get("start") or 1)
    for item in element.all("li"):
        number = int(item.attributes.get("value") or following)
        yield Bullet(number=number if is_numbered else None), item
        following = number + 1


def _table(element: _Element, marks: Marks) -> Block:
    """Columns line up only as code, where nothing can be struck out or hidden."""
    rows = [
        [tidy(_spans(cell, marks)) for cell in row.all("th", "td")] for row in element.all("tr")
    ]
    rows = [row for row in rows if row]
    cells = [[_words_of(cell) for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for texts in cells:
        for column, text in enumerate(texts):
            widths[column] = max(widths.get(column, 0), len(text) + 2)
    is_marked = any(span.marks - {"bold"} for row in rows for cell in row for span in cell)
    if sum(widths.values()) <= _WIDEST_TABLE and not is_marked:
        return Block("table", [[Span(cell) for cell in row] for row in cells])
    lines = [[span for cell in row for span in (Span(" · "), *cell)][1:] for row in rows]
    return Block("text", [tidy(line) for line in lines])


_BREAK = Span("\n")


def _with_mark_of(element: _Element, marks: Marks) -> Marks:
    return marks | {_MARKS[element.tag]} if element.tag in _MARKS else marks


def _spans(node: _Element | str, marks: Marks = frozenset()) -> Line:
    if isinstance(node, str):
        return [Span(re.sub(r"\s+", " ", node), marks=marks)]
    if node.tag in _UNSHOWN:
        return []
    if node.tag in ("br", "hr"):
        return [_BREAK]
    marks = _with_mark_of(node, marks)
    inside = [span for child in _body(node) for span in _spans(child, marks)]
    address = node.attributes.get("href") or ""
    if node.tag == "a" and address.startswith(("http://", "https://")):
        link = Span(address, "link" if len(address) <= _LONGEST_LINK else "", marks - {"bold"})
        return [link] if _words_of(inside) == address else [*inside, Span(" ", marks=marks), link]
    if node.tag == "code":
        return [Span(_words_of(inside), "code", marks - {"bold"})]
    if node.tag == "bdi":
        isolated = f"\N{FIRST STRONG ISOLATE}{_words_of(inside)}\N{POP DIRECTIONAL ISOLATE}"
        return [Span(isolated, marks=marks)]
    return [*inside, Span(" ")] if node.tag == "li" else inside


def _verbatim(node: _Element | str) -> str:
    return node if isinstance(node, str) else "".join(map(_verbatim, node.children))


def _words(element: _Element) -> str:
    return _words_of(_spans(element))


def _words_of(spans: Line) -> str:
    return " ".join("".join(span.text for span in spans).split())


def _lines(spans: Line) -> list[Line]:
    lines: list[Line] = [[]]
    for span in spans:
        if span is _BREAK:
            lines.append([])
        else:
            lines[-1].append(span)
    return [line for line in map(tidy, lines) if line]


def tidy(spans: Line) -> Line:
    """Single spaces, as a browser shows them, and one span for each run of a style."""
    spaced: Line = []
    for span in spans:
        text = span.text.replace("\n", " ")
        if not spaced or spaced[-1].text.endswith(" "):
            text = text.lstrip()
        if text:
            spaced.append(Span(text, span.kind, span.marks))
    line: Line = []
    for (kind, marks), run in groupby(spaced, key=lambda span: (span.kind, span.marks)):
        texts = [span.text for span in run]
        line += [
            Span(text, kind, marks) for text in (texts if kind == "link" else ["".join(texts)])
        ]
    return line
