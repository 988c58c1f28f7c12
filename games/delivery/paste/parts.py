"""Writing blocks in a format, as one message or as several that each fit its limit."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from games.delivery.paste.blocks import Block, Line, Span, tidy
from games.delivery.paste.formats import Format

_BETWEEN_BLOCKS = "\n\n"
_ROOM_FOR_A_HEADING = 200
_WORD = re.compile(r"\s*\S{1,100}\s*|\s+")


def length(text: str) -> int:
    """In UTF-16 units, where an emoji is two. No way of counting characters gives more."""
    return len(text.encode("utf-16-le")) // 2


def parts_of(blocks: list[Block], format: Format) -> list[str]:
    """It is cut between blocks if it can be, then between lines, and last between words."""
    room = format.limit and format.limit - _ROOM_FOR_A_HEADING
    return _runs(_pieces(blocks, format, room), format.limit, _BETWEEN_BLOCKS)


def _fits(text: str, room: int | None) -> bool:
    return room is None or length(text) <= room


def _pieces(blocks: list[Block], format: Format, room: int | None) -> Iterator[str]:
    """Each fits the room, but for its heading, which is one piece with what follows it."""
    heading = ""
    for block in blocks:
        for piece in _written(block, format, room):
            if block.kind == "heading" and _fits(f"{heading}{piece}\n", _ROOM_FOR_A_HEADING):
                heading += f"{piece}\n"
            else:
                yield heading + piece
                heading = ""
    if heading:
        yield heading.rstrip()


def _written(block: Block, format: Format, room: int | None) -> list[str]:
    match block.kind:
        case "table":
            head, *rows = format.rows([[cell.text for cell in row] for row in block.lines])
            runs = _runs(rows, room and room - length(format.table + head))
            return [format.table.format(f"{head}\n{run}".rstrip()) for run in runs or [""]]
        case "code":
            width = room and room - length(format.fence)
            lines = [
                cut for (span,) in block.lines for cut in _cut(format.verbatim(span.text), width)
            ]
            return [format.fence.format(run) for run in _runs(lines, width)]
        case "quote":
            # A mark before each line triples the shortest.
            runs = _inside(block, format, room and room // 3)
            return [format.quote(run) for run in runs]
        case "spoiler":
            title = _written(Block("text", block.lines), format, room)
            runs = _inside(block, format, room and room - length(format.spoiler))
            return _runs([*title, *map(format.spoiler.format, runs)], room)
        case "list":
            return _runs(_items(block, format, room), room)
    return _runs((text for line in block.lines for text in _wrapped(line, format, room)), room)


def _inside(block: Block, format: Format, room: int | None) -> list[str]:
    """Each run is closed in its own message. Discord has no spoiler or quote within another."""
    blocks = _unnested(block.inside, block.kind) if format.limit else block.inside
    pieces = (piece for each in blocks for piece in _written(each, format, room))
    return _runs(pieces, room, _BETWEEN_BLOCKS)


def _unnested(blocks: list[Block], kind: str) -> list[Block]:
    flat: list[Block] = []
    for block in blocks:
        lines = [[replace(s, marks=s.marks - {kind}) for s in line] for line in block.lines]
        inside = _unnested(block.inside, kind)
        if block.kind == kind:
            flat += [Block("text", lines), *inside]
        else:
            flat.append(replace(block, lines=lines, inside=inside))
    return flat


def _items(block: Block, format: Format, room: int | None) -> Iterator[str]:
    numbers = [b.number for b in block.bullets if b.number is not None and not b.depth]
    is_in_step = all(later == earlier + 1 for earlier, later in pairwise(numbers))
    for bullet, line in zip(block.bullets, block.lines, strict=True):
        sign = format.bullet if bullet.number is None else format.number(bullet.number, is_in_step)
        lead = "  " * bullet.depth + sign
        first, *rest = _wrapped(line, format, room and room - len(lead))
        yield from (lead + first, *rest)


def _cut(line: str, room: int | None) -> list[str]:
    if room is None or _fits(line, room):
        return [line]
    size = room // 2  # an emoji is two units
    return [line[start : start + size] for start in range(0, len(line), size)]


def _runs(pieces: Iterable[str], room: int | None, between: str = "\n") -> list[str]:
    runs: list[list[str]] = []
    used = 0
    for piece in pieces:
        used += length(between + piece)
        if runs and (room is None or used <= room):
            runs[-1].append(piece)
        else:
            runs.append([piece])
            used = length(piece)
    return [between.join(run) for run in runs]


def _wrapped(line: Line, format: Format, room: int | None) -> list[str]:
    """Halved before its markup is written, so that no cut falls inside a mark or an escape."""
    text = format.line(line)
    if room is None or _fits(text, room):
        return [text]
    words = [
        Span(word, span.kind, span.marks)
        for span in line
        for word in ([span.text] if span.kind == "link" else _WORD.findall(span.text))
    ]
    if len(words) == 1:  # a link that grew when it was quoted
        return _wrapped([replace(words[0], kind="")], format, room)
    return _halved(words, format, room)


def _halved(words: Line, format: Format, room: int) -> list[str]:
    cuts = range(1, len(words))
    pauses = [cut for cut in cuts if words[cut - 1].text.endswith((", ", ". ", "; "))]
    cut = min(pauses or cuts, key=lambda cut: abs(2 * cut - len(words)))
    texts = []
    for half in (words[:cut], words[cut:]):
        # What is too long even with no markup isn't written only to be measured.
        if len(half) > 1 and len("".join(word.text for word in half).strip()) > room:
            texts += _halved(half, format, room)
        else:
            texts += _wrapped(tidy(half), format, room)
    return texts
