"""Markdown's headings, rules and tables, as the nodes that BBCode's tags would make."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from games.markup.tree import Node

_DASHES = re.compile(r"(:?)-+(:?)")
_ALIGNMENTS = {("", ":"): "right", (":", ":"): "centre"}


@dataclass(slots=True)
class _Line:
    nodes: list[Node] = field(default_factory=list)
    ending: list[Node] = field(default_factory=list)  # its line break, unless it is the last

    @property
    def has_pipes(self) -> bool:
        return any(node.sign == "pipe" for node in self.nodes)

    @property
    def runs_on(self) -> bool:
        return [node.value for node in self.ending] == ["\n"]


def laid_out(nodes: Sequence[Node]) -> list[Node]:
    """Only the signs themselves are dropped: whatever may be counted is still shown."""
    nodes = list(_without_open_marks(nodes))
    if not any(node.sign for node in nodes):
        return nodes
    lines = _lines(nodes)
    laid: list[Node] = []
    at = 0
    while at < len(lines):
        line = lines[at]
        if line.nodes and line.nodes[0].sign == "heading":
            laid.append(_heading(line))
        elif line.has_pipes and line.runs_on and (alignments := _alignments(lines[at + 1])):
            rows = [_row(line, "[th]", alignments)]
            at += 1
            while lines[at].runs_on and lines[at + 1].has_pipes:
                at += 1
                rows.append(_row(lines[at], "[td]", alignments))
            laid.append(_made("table", "[table]", rows))
        else:
            laid += line.nodes
        laid += lines[at].ending
        at += 1
    return laid


def _lines(nodes: Sequence[Node]) -> list[_Line]:
    lines = [_Line()]
    for node in nodes:
        if node.kind == "text" and node.value.startswith("\n"):
            lines[-1].ending.append(node)
            lines.append(_Line())
        else:
            lines[-1].nodes.append(node)
    return lines


def _without_open_marks(nodes: Sequence[Node]) -> Iterator[Node]:
    """A * that never closes is text, and a || that never does is an empty cell."""
    for node in nodes:
        is_open_mark = node.is_mark and not node.closed
        typed = node.opener if is_open_mark else node.value
        if typed == "||" and (is_open_mark or node.kind == "text"):
            yield from [Node("text", -1, value="|", sign="pipe")] * 2
        else:
            yield Node("text", -1, value=typed) if is_open_mark else node
        if is_open_mark:
            yield from _without_open_marks(node.children)


def _heading(line: _Line) -> Node:
    hashes, *words = line.nodes
    if words and words[-1].kind == "text":
        words[-1] = Node("text", -1, value=re.sub(r" #+ *$", "", words[-1].value))
    return _made("heading", f"[h{hashes.value.count('#')}]", words)


def _cells(line: _Line) -> list[list[Node]]:
    cells: list[list[Node]] = [[]]
    for node in line.nodes:
        if node.sign == "pipe":
            cells.append([])
        else:
            cells[-1].append(node)
    first = 1 if _is_blank(cells[0]) else 0
    return cells[first : -1 if _is_blank(cells[-1]) else None]


def _is_blank(nodes: Sequence[Node]) -> bool:
    return all(node.kind == "text" and not node.value.strip() for node in nodes)


def _alignments(line: _Line) -> list[str]:
    """One for each column, if this is the line of dashes under a table's first row."""
    if not line.has_pipes or any(node.kind != "text" for node in line.nodes):
        return []
    alignments = []
    for cell in _cells(line):
        dashes = _DASHES.fullmatch("".join(node.value for node in cell).strip())
        if dashes is None:
            return []
        alignments.append(_ALIGNMENTS.get((dashes[1], dashes[2]), ""))
    return alignments


def _row(line: _Line, tag: str, alignments: Sequence[str]) -> Node:
    cells = [_made("cell", tag, nodes) for nodes in _cells(line)]
    for cell, alignment in zip(cells, alignments, strict=False):
        cell.value = alignment
    return _made("row", "[tr]", cells)


def _made(kind: str, opener: str, children: list[Node]) -> Node:
    return Node(kind, -1, opener=opener, closed=True, children=children)
