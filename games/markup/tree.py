"""Parsing a post into a tree, in one pass. Any text parses: broken markup stays as text."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from games.markup.folding import narrowed

MAX_LENGTH = 20_000
MAX_DEPTH = 10
_MAX_OPEN = 4 * MAX_DEPTH  # bounds every search of the stack

SHIELDS = frozenset({"quote", "spoiler", "strike", "code"})
"""What stands in these isn't the writer speaking."""

LAYOUT = frozenset({"heading", "box", "table", "row", "cell"})
"""These only arrange the writer's own words. They make nothing bold, and shield nothing."""

_PART_OF = {"item": "list", "row": "table", "cell": "row"}
_NEVER_CLOSED_EARLY = SHIELDS | LAYOUT | {"vote", "unvote", "item"}

_TAGS = {
    name: kind
    for kind, names in {
        "bold": "b bold strong",
        "italic": "i em",
        "underline": "u",
        "strike": "s strike del",
        "quote": "quote q",
        "spoiler": "spoiler spoilers ispoiler hide",
        "code": "code icode c pre noparse",
        "vote": "vote v",
        "unvote": "unvote uv unv",
        "colour": "color colour",
        "link": "url img",
        "list": "list",
        "item": "*",
        "heading": "h1 h2 h3 h4 h5 h6 heading",
        "box": "area box",
        "table": "table",
        "row": "tr",
        "cell": "td th",
        "ignored": "size font center left right",
    }.items()
    for name in names.split()
}
_MARKS = {"**": "bold", "__": "bold", "*": "italic", "_": "italic", "~~": "strike", "||": "spoiler"}

# A bare link ends at any script's spaces, quotation marks and stops. Its brackets come in pairs.
_URL_LETTER = (
    r"""[^\s<>\[\]"*`|()\\\xa0\u2000-\u200b\u202f\u3000"""
    "“”„‘«»‹›「」『』【】《》（），。、！？；：،؛؟…—]"
)
_URL = rf"https?://(?:{_URL_LETTER}|\((?:{_URL_LETTER}|\({_URL_LETTER}*+\))*+\))++"

_PIECE = re.compile(
    r"""(?P<rule>^[ ]{0,3}(?P<dash>[-*_])(?:[ ]*+(?P=dash)){2,}+[ ]*+$
        |\[hr(?:=\w{1,9}%?|[ ]?/)?\](?!\(https?://)(?:\d{0,3}\[/hr\])?)
    |(?P<heading>^[ ]{0,3}\#{1,6}[ ]++(?=\S))
    |(?P<section>\[/?t(?:head|body|foot)\])
    |(?P<line>^[ ]{0,3}(?:>(?!!)[ ]?)+|^[ ]{0,3}(?:[-*+]|\d{1,3}[.)])[ ](?=\S))
    |(?P<newline>\n(?:[ \t]*\n)*)
    |\\(?P<escaped>[!-/:-@\[-`{-~＊［])
    |(?P<fence>```+|^~~~+)
    |(?<!`)(?P<ticks>``?)(?P<inline>[^`\n]+)(?P=ticks)
    |(?P<tag>\[(?P<slash>/?)(?P<name>"""
    + "|".join(map(re.escape, _TAGS))
    + r""")(?P<argument>[= ](?:"[^"\n]{0,80}"|[^\[\]\n]){0,500}+)?\](?!\(https?://))
    |!?\[(?P<label>[^\[\]\n]{1,300})\]\((?P<target>(?:[^\s()]|\([^\s()]{0,200}+\)){1,2000}+)\)
    |(?P<url>\b"""
    + _URL
    + r""")
    |(?P<mark>\*+|_+|~~|\|\||>!|!<)
    |(?P<pipe>\|)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE | re.ASCII,
)

# Bold and tags as an input method types them. The second group is a tag's argument.
_WIDE = re.compile(
    r"＊＊+|((?:［[/／]?|\[／|\[/?(?=[Ａ-ｚ]|[a-zA-Z]{1,9}］))[a-zA-ZＡ-Ｚａ-ｚ]{1,9}[=＝]?)"
    r"((?<=[=＝])[^\[\]［］\n]{0,80})?[］\]]"
)


@dataclass(eq=False, slots=True)
class Node:
    kind: str
    start: int
    end: int = 0
    value: str = ""  # the text itself, or a tag's argument
    opener: str = ""
    closer: str = ""
    closed: bool = False
    children: list["Node"] = field(default_factory=list)
    # Text that may lay out its line: a rule, a heading's #, a table's pipe or section. It stays
    # text, so that it can't change which tags close, nor how a vote is read.
    sign: str = ""

    @property
    def is_line(self) -> bool:
        """A Markdown quote or list item, which ends with its line."""
        return self.kind in ("quote", "item") and not self.opener.startswith("[")

    @property
    def title(self) -> str:
        return self.value.strip("\"'“”‘’„«» ") if self.kind == "box" else ""

    @property
    def is_mark(self) -> bool:
        return self.opener in _MARKS or self.opener == ">!"


def normalise(text: str) -> str:
    """One kind of line end, and no control characters. Offsets refer to this form."""
    text = re.sub(r"\r\n?|[\u2028\u2029\x85]", "\n", text)
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]", "", text)


def escape(text: str) -> str:
    """Write `text` so that none of it is read as markup."""
    text = re.sub(
        r"[\\*~|`\[>!]|:(?=//)|(?<![^\W_])_|_(?![^\W_])|^[-+]|^#(?=#* )", r"\\\g<0>", text
    )
    return _WIDE.sub(_escaped_if_markup, text)


def _escaped_if_markup(wide: re.Match[str]) -> str:
    return wide[0] if _as_markup(wide) == wide[0] else re.sub("[＊［]", r"\\\g<0>", wide[0])


def _as_markup(wide: re.Match[str]) -> str:
    if not wide[1]:
        return narrowed(wide[0])
    tag = narrowed(wide[1])
    return f"{tag}{wide[2] or ''}]" if tag.strip("[/=").lower() in _TAGS else wide[0]


def plain_text(node: Node) -> str:
    if node.sign in ("rule", "heading", "section"):
        return " "
    if node.kind in ("text", "code", "stray"):
        return node.value
    inside = "".join(plain_text(child) for child in node.children)
    if not node.closed:
        return node.opener + inside
    if node.kind in ("vote", "unvote"):
        return f"{node.kind}: {inside}"
    if node.kind in LAYOUT:
        return f"\n{node.title}\n{inside}\n"
    return f"{inside}\n" if node.kind in ("quote", "item") else inside


@dataclass
class Document:
    text: str
    root: Node
    overflowed: bool

    @cached_property
    def too_deep(self) -> bool:
        return self.overflowed or _depth(self.root) > MAX_DEPTH + 1


def _depth(node: Node) -> int:
    is_level = node.closed and node.kind not in ("text", "stray", *_PART_OF)
    return is_level + max(map(_depth, node.children), default=0)


def parse(text: str) -> Document:
    return _Parser(normalise(text)).run()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.signs = _WIDE.sub(_as_markup, text)  # the same length
        self.stack = [Node("root", 0, len(text), closed=True)]
        self.overflowed = False
        self.never_closed: set[str] = set()
        self.closed_early: list[str] = []

    def run(self) -> Document:
        at = 0
        while match := _PIECE.search(self.signs, at):
            self.literal(at, match.start())
            at = self.take(match)
        self.literal(at, len(self.text))
        self.end_line(len(self.text), paragraph=True)
        self.pop_to(1, len(self.text))
        return Document(self.text, self.stack[0], self.overflowed)

    def take(self, match: re.Match[str]) -> int:
        """Take in one piece, and return where reading goes on."""
        start, end = match.span()
        if match.lastgroup in ("rule", "heading", "section", "pipe"):
            self.add(Node("text", start, end, match[0], sign=match.lastgroup))
        elif match["line"]:
            if ">" not in match["line"]:
                self.open("item", start, match["line"])
            for _ in range(match["line"].count(">")):
                self.open("quote", start, ">")
        elif match["newline"]:
            self.end_line(start, paragraph=match["newline"] != "\n")
            self.literal(start, end)
        elif match["escaped"]:
            self.literal(start + 1, end)
        elif match["fence"]:
            return self.code(match, re.escape(match["fence"][:3]) + "+")
        elif match["ticks"]:
            code = self.text[slice(*match.span("inline"))]
            self.add(Node("code", start, end, code, match["ticks"], closed=True))
        elif match["tag"]:
            return self.tag(match)
        elif match["label"]:
            label = Node("text", *match.span("label"), match["label"])
            opener = self.text[start : label.start]
            closer = self.text[label.end : end]
            self.add(Node("link", start, end, match["target"], opener, closer, True, [label]))
        elif match["url"]:
            url = match["url"].rstrip(".,;:!?'’_~")
            end = start + len(url)
            self.add(Node("link", start, end, url, "", "", True, [Node("text", start, end, url)]))
        else:
            self.mark(match["mark"], start, end)
        return end

    def tag(self, match: re.Match[str]) -> int:
        kind = _TAGS[match["name"].lower()]
        (start, end) = match.span()
        argument = match["argument"] or ""
        if argument.strip() and argument[0] == " " and "=" not in argument:
            self.literal(start, start + 1)  # words in brackets, such as [I think so]
            return start + 1
        if match["slash"]:
            self.close_tag(kind, match)
        elif kind == "code":
            return self.code(match, rf"\[/{match['name'].lower()}\]")
        elif kind in _PART_OF:
            if (place := self.find(_PART_OF[kind])) is None:
                self.literal(start, end)
            else:
                self.pop_to(place + 1, start)
                self.open(kind, start, match[0])
        else:
            self.open(kind, start, match[0], argument.removeprefix("=").strip())
        return end

    def close_tag(self, kind: str, match: re.Match[str]) -> None:
        place = self.find(kind)
        if place is not None:
            # [b][i]…[/b][/i] means what it looks like.
            for node in self.stack[place + 1 :]:
                if not node.is_mark and node.kind not in _NEVER_CLOSED_EARLY:
                    node.closed = True
                    self.closed_early = [*self.closed_early[-_MAX_OPEN:], node.kind]
            self.close(place, match[0], match.end())
        elif kind in self.closed_early:
            self.closed_early.remove(kind)
        else:
            self.add(Node("stray" if kind in SHIELDS else "text", *match.span(), match[0]))

    def code(self, match: re.Match[str], closer: str) -> int:
        start, end = match.span()
        found = None
        if closer not in self.never_closed:
            found = re.compile(closer, re.IGNORECASE).search(self.signs, end)
        if found is None:
            self.never_closed.add(closer)
            self.add(Node("code", start, end, match[0], match[0]))
            return end
        body = self.text[end : found.start()]
        if match["fence"]:
            body = re.sub(r"\A[\w+-]*\n", "\n", body)  # the language's name
        self.add(Node("code", start, found.end(), body, match[0], closed=True))
        return found.end()

    def mark(self, run: str, start: int, end: int) -> None:
        before = self.text[start - 1 : start] or " "
        after = self.text[end : end + 1] or " "
        # Arithmetic and snake_case aren't emphasis.
        in_words = run[0] == "_" or run == "*"
        closes = not before.isspace() or (run == "**" and after.isspace())
        closes = closes and not (in_words and after.isalnum())
        opens = not after.isspace() and not (in_words and before.isalnum())
        if run in (">!", "!<"):
            marks = [">!"]
            opens = run == ">!"
            closes = run == "!<"
        else:
            marks = [run[:2], run[2]] if len(run) == 3 else [run] if run in _MARKS else []
        places = [self.find(_MARKS.get(mark, "spoiler"), mark) for mark in marks]
        if closes and marks and None not in places:
            for place in sorted((p for p in places if p is not None), reverse=True):
                self.close(place, self.stack[place].opener, end)
        elif closes and len(marks) == 2 and places[0] is not None:
            self.close(places[0], run, end)
        elif opens and marks and all(place is None for place in places):
            for mark in marks:
                self.open(_MARKS.get(mark, "spoiler"), start, mark)
        else:
            self.literal(start, end)

    def find(self, kind: str, mark: str = "") -> int | None:
        """The open node that a closer belongs to. Emphasis can't end from inside a quote."""
        for place in range(len(self.stack) - 1, 0, -1):
            node = self.stack[place]
            same_syntax = node.opener == mark if mark else node.opener.startswith("[")
            if node.kind == kind and same_syntax:
                return place
            if node.kind in SHIELDS and not node.is_mark and (mark or kind not in SHIELDS):
                return None
        return None

    def end_line(self, at: int, paragraph: bool) -> None:
        for place, node in enumerate(self.stack):
            if node.is_line:
                self.pop_to(place, at)
                break
        while paragraph and self.stack[-1].is_mark:
            self.pop_to(len(self.stack) - 1, at)

    def open(self, kind: str, start: int, opener: str, value: str = "") -> None:
        if len(self.stack) > _MAX_OPEN:
            self.overflowed = True
            self.literal(start, start + len(opener))
            return
        node = Node(kind, start, value=value, opener=opener)
        node.closed = node.is_line or kind in _PART_OF
        self.add(node)
        self.stack.append(node)

    def close(self, place: int, closer: str, end: int) -> None:
        self.stack[place].closed = True
        self.stack[place].closer = closer
        self.pop_to(place, end)

    def pop_to(self, size: int, end: int) -> None:
        while len(self.stack) > size:
            self.stack.pop().end = end

    def literal(self, start: int, end: int) -> None:
        if end > start:
            self.add(Node("text", start, end, self.text[start:end]))

    def add(self, node: Node) -> None:
        self.stack[-1].children.append(node)
