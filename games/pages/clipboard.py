"""Counts, scoreboards and quotes as text to paste."""

import re
from collections.abc import Sequence

from engine.bidi import reorders
from engine.fields import Json
from engine.phases import phase_title
from games.delivery.paste import BBCODE, MARKDOWN, parts_of
from games.delivery.paste.blocks import Block, Bullet, Span
from games.delivery.paste.formats import Format
from games.reads.counts import ShownCount
from games.reads.loaded import LoadedGame

_WORD_JOINER = "\u2060"
_LEFT_TO_RIGHT = "\u200e"  # around a right-to-left name, it keeps the names in their order


def count_as_text(loaded: LoadedGame, count: ShownCount) -> dict[str, str]:
    assert count["phase"] is not None
    title = f"Vote count, {phase_title(count['phase'])}"
    if "at_post" in count:
        title = f"Vote count, {phase_title(count['phase'])}, as of post {count['at_post']}"
    foot = f"With {count['living']} living, it takes {count['majority']} to vote someone out."
    if count.get("no_hammer"):
        foot = f"With {count['living']} living and no hammer, the leader at the deadline goes out."
    lines = [[Span(line)] for line in _count_lines(loaded, count)]
    heading = [[Span(title, marks=frozenset({"bold"}))]]
    # Markdown would run bare lines together, and a forum's counts have no bullets.
    bare = Block("text", heading + lines)
    listed = [Block("text", heading), Block("list", lines, [Bullet()] * len(lines))]
    footer = Block("text", [[Span(foot)]])
    return _copy(BBCODE, bare, footer) | _copy(MARKDOWN, *listed, footer)


def _copy(format: Format, *blocks: Block) -> dict[str, str]:
    return {format.label: "".join(parts_of(list(blocks), format))}


def _inert(name: str) -> str:
    """An invisible joiner keeps a name such as "Vote Pedro" from reading as a vote."""
    text = re.sub(r"(?i)v(?=ote)", rf"\g<0>{_WORD_JOINER}", name)
    return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}" if reorders(name) else text


def _count_lines(loaded: LoadedGame, count: ShownCount) -> list[str]:
    def name(seat: int) -> str:
        return _inert(loaded.name_of(seat))

    lines = []
    for wagon in count["wagons"]:
        voters = [name(vote["voter"]) for vote in wagon["votes"]]
        lines.append(f"{name(wagon['candidate'])} ({len(voters)}): {', '.join(voters)}")
    if count["not_voting"]:
        lines.append(f"Not voting: {', '.join(map(name, count['not_voting']))}")
    return lines


def scoreboard_as_text(loaded: LoadedGame, rows: Sequence[Json]) -> dict[str, str]:
    """Whose row it is comes last, where a long name can't push the odds out of line."""
    columns = loaded.variant.odds_columns
    cells = [list(columns.values())]
    cells += [[row[key]["text"] for key in columns] for row in rows]
    if "number" in rows[0] or "seat" in rows[0]:
        whose = ["Row" if "number" in rows[0] else "Player"]
        whose += [_inert(row_title(loaded, row)) for row in rows]
        cells = [[*row, title] for row, title in zip(cells, whose, strict=True)]
    table = Block("table", [[Span(cell) for cell in row] for row in cells])
    return _copy(BBCODE, table) | _copy(MARKDOWN, table)


def row_title(loaded: LoadedGame, row: Json) -> str:
    parts = [str(row["number"])] if "number" in row else []
    parts += [loaded.name_of(row["seat"])] if "seat" in row else []
    return " ".join(parts)
