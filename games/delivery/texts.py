"""Short ways to send what a template has drawn. static/js/texts.js turns each back into HTML.

They know nothing of any template or language, and lose nothing that a browser would show.
"""

import json
import re
import zlib
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from engine.fields import Json

_INDENT = re.compile(r"\n[ \n]*")
_VALUE_OF_LINES = re.compile(r'="[^"\n]*+\n[^"]*"')
_AS_WRITTEN = re.compile(
    rf"(<pre\b.*?</pre>|<textarea\b.*?</textarea>|{_VALUE_OF_LINES.pattern})", re.DOTALL
)
_ROW_TAGS = ("li", "tr", "label", "dl", "svg")
# Each runs to its first closing tag, as `.*?` would at a quarter of the speed.
_ROWS = "|".join(rf"{tag}\b[^<]*+(?:<(?!/{tag}>)[^<]*+)*+</{tag}" for tag in _ROW_TAGS)
_ROW = re.compile(f"(<(?:{_ROWS})> ?)")
_VALUE = re.compile(r"((?<=>)[^<]+|\w+)")  # the text between two tags, or a word inside one
_BETWEEN_VALUES = "<"  # which no value has
_SHORTEST_COPY = 20  # a shorter one costs as much as its letters


def as_json(value: object) -> str:
    """With no spaces, as a browser writes it."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def unindented(html: str) -> str:
    # Looking for each kind by itself is far quicker, and most panels have none.
    has_any = "<pre" in html or "<textarea" in html or _VALUE_OF_LINES.search(html)
    parts = _AS_WRITTEN.split(html) if has_any else [html]
    parts[::2] = [_INDENT.sub(" ", part) for part in parts[::2]]
    return "".join(parts).strip(" ")


def as_rows(texts: dict[str, str]) -> Json:
    """Rows that are built alike become one template, and the values that fill it for each.

    A text becomes a list of parts. Each is HTML, or a template's number and a row's values.
    """
    split = {name: _ROW.split(html) for name, html in texts.items()}
    uses = Counter(row for parts in split.values() for row in parts[1::2])
    templates: list[list[str]] = []
    filling: dict[str, tuple[int, str]] = {}
    for rows in _built_alike(uses):
        if len(rows) > 1 or uses[rows[0]] > 1:
            template, values = _template_of(rows)
            filling |= {row: (len(templates), each) for row, each in zip(rows, values, strict=True)}
            templates.append(template)
    short = {name: [filling.get(p, p) for p in parts if p] for name, parts in split.items()}
    return {"templates": templates, "texts": short}


def _built_alike(rows: Collection[str]) -> Iterable[list[str]]:
    """Counting its tags spares taking apart a row that is one of a kind."""
    sizes = Counter(row.count("<") for row in rows)
    alike = defaultdict[object, list[str]](list)
    for row in rows:
        alike[_pieces(row)[::2] if sizes[row.count("<")] > 1 else row].append(row)
    return alike.values()


@lru_cache(maxsize=1024)
def _pieces(row: str) -> tuple[str, ...]:
    """Markup and values in turn."""
    return tuple(_VALUE.split(row))


def _template_of(rows: list[str]) -> tuple[list[str], list[str]]:
    """The text around the pieces in which the rows differ, and those pieces of each row."""
    if len(rows) == 1:
        return rows, [""]
    template = [""]
    blanks = []
    for column in zip(*map(_pieces, rows), strict=True):
        if column.count(column[0]) == len(column):
            template[-1] += column[0]
        else:
            template.append("")
            blanks.append(column)
    return template, [_BETWEEN_VALUES.join(values) for values in zip(*blanks, strict=True)]


def as_patch(new: str, old: str) -> Json:
    """For a page that has `old`. Each piece is new text, or how far to skip and how much to copy.

    The checksum tells a page that had some other text.
    """
    pieces: list[str | tuple[int, int]] = []
    done = 0  # of the new text
    copied_to = 0  # of the old
    at = 0
    while at < len(new):
        start = _find_near(new[at : at + _SHORTEST_COPY], old, copied_to)
        if start < 0:
            at += 1 + (at - done) // 8  # in longer strides, as each look reads all the old text
            continue
        while at > done and start > 0 and new[at - 1] == old[start - 1]:  # a stride overshot
            at -= 1
            start -= 1
        length = _length_in_common(new[at:], old[start:])
        if at > done:
            pieces.append(new[done:at])
        pieces.append((start - copied_to, length))
        copied_to = start + length
        at += length
        done = at
    if done < len(new):
        pieces.append(new[done:])
    return {"pieces": pieces, "checksum": checksum(new)}


def _find_near(part: str, text: str, place: int) -> int:
    ahead = text.find(part, place)
    return ahead if ahead >= 0 else text.rfind(part, 0, place + len(part))


def _length_in_common(one: str, other: str) -> int:
    return bisect_left(range(len(one)), True, key=lambda n: not other.startswith(one[: n + 1]))


def checksum(text: str) -> int:
    return zlib.adler32(text.encode())
