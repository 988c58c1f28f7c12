"""A paste as lines of plain words, by the parser of posts. What is struck out is gone."""

import re
from dataclasses import dataclass
from functools import cached_property

from games.markup.tree import Node, parse

BOLD = "\ue000"
END_BOLD = "\ue001"
_FORUM_TAG = re.compile(
    r"\[post(?:=\d{1,9})?\]#?(\d{1,9})\[/post\]"
    r"|\[/?(?:user|mention|post|goto|li|ul|ol|indent|highlight)(?:=[^\]\n]{0,60})?\]"
    r"|</?(?:b|i|u|em|strong)>",
    re.IGNORECASE,
)
_AUTHOR = re.compile(r"""(?:\w+=)?["']?(?:In post \d+, )?(.*?)(?:["',;]|\s\w+=|$)""")


@dataclass
class Line:
    marked: str = ""  # with BOLD and END_BOLD
    quotes: tuple[str, ...] = ()  # the author of each quote round it, if it names one
    is_hidden: bool = False  # some of it is in a spoiler or in code

    @cached_property
    def text(self) -> str:
        return without_bold(self.marked).strip(" •·")


def without_bold(marked: str) -> str:
    return re.sub(r" +", " ", marked.replace(BOLD, "").replace(END_BOLD, ""))


def lines_of(pasted: str) -> list[Line]:
    pasted = _FORUM_TAG.sub(lambda tag: f"#{tag[1]}" if tag[1] else "", pasted)
    pasted = re.sub(r"(?i)<(/?)(?:s|del|strike)>", r"[\1s]", pasted)
    writer = _Writer()
    writer.walk(parse(pasted).root, (), is_hidden=False)
    return [Line("".join(words), line.quotes, line.is_hidden) for line, words in writer.lines]


class _Writer:
    def __init__(self) -> None:
        self.lines: list[tuple[Line, list[str]]] = [(Line(), [])]

    def walk(self, node: Node, quotes: tuple[str, ...], is_hidden: bool) -> None:
        if node.kind == "strike" and node.closed:
            return
        if node.kind == "quote":
            author = _AUTHOR.match(node.value)
            quotes = (*quotes, author[1] if author else "")
        is_hidden = is_hidden or node.kind in ("spoiler", "code")
        before, after = _round(node)
        self._write(before, quotes, is_hidden)
        for child in node.children:
            self.walk(child, quotes, is_hidden)
        self._write(after, quotes, is_hidden)

    def _write(self, text: str, quotes: tuple[str, ...], is_hidden: bool) -> None:
        for place, words in enumerate(text.split("\n")):
            if place:
                self.lines.append((Line(), []))
            line, written = self.lines[-1]
            written.append(words)
            if words.strip():
                line.quotes = quotes
                line.is_hidden |= is_hidden


def _round(node: Node) -> tuple[str, str]:
    """What a node writes before and after its children."""
    match node.kind:
        case "text" | "code":
            return ("" if node.sign in ("rule", "heading", "section") else node.value), ""
        case "strike":
            return "~~", ""  # never closed, so no name that follows is sure
        case "stray":
            return ("~~" if re.match(r"(?i)\[/(?:s|strike|del)\]", node.value) else "\n"), ""
        case "bold":
            return BOLD, END_BOLD
        case "vote" | "unvote":
            return f"{BOLD}{node.kind}: ", END_BOLD
        case "cell":
            return "", "\t"
        case "box":
            return f"\n{node.title}\n", "\n"
        case "quote" | "item" | "row" | "heading" | "table" if not node.is_line:
            return "\n", "\n"
        case "spoiler" if not node.closed:
            return node.opener, ""
    return "", ""
