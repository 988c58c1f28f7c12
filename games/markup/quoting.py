"""Making a post safe to put inside a quote."""

import re
from collections.abc import Iterator

from games.markup.tree import SHIELDS, Node, escape, parse


def quote_of(author: str, number: int, text: str) -> str:
    return f'[quote="{citable(author)}" post={number}]\n{quotable(text)}\n[/quote]\n'


def citable(name: str) -> str:
    return re.sub(r'["\[\];=]', "", name)


def quotable(text: str) -> str:
    """Defuse broken tags, which could end the quote early and let a vote out of it."""
    document = parse(text)
    pieces = []
    at = 0
    for start, tag in _broken(document.root):
        pieces += [document.text[at:start], escape(tag)]
        at = start + len(tag)
    return "".join([*pieces, document.text[at:]])


def _broken(node: Node) -> Iterator[tuple[int, str]]:
    if node.kind == "stray":
        yield node.start, node.value
    elif node.kind in SHIELDS and not node.closed:
        yield node.start, node.opener
    for child in node.children:
        yield from _broken(child)
