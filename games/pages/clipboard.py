"""Counts, scoreboards and quotes as text to paste."""

from collections.abc import Sequence

from django.utils.translation import gettext, pgettext

from engine.bidi import reorders
from engine.fields import Json
from engine.lists import with_commas
from engine.phases import phase_title
from games.delivery.paste import BBCODE, MARKDOWN, parts_of
from games.delivery.paste.blocks import Block, Bullet, Span
from games.delivery.paste.formats import Format
from games.markup.commands import inert
from games.reads.counts import ShownCount
from games.reads.loaded import LoadedGame

_LEFT_TO_RIGHT = "\u200e"  # around a right-to-left name, it keeps the names in their order


def count_as_text(loaded: LoadedGame, count: ShownCount) -> dict[str, str]:
    assert count["phase"] is not None
    title = gettext("Vote count, {phase}").format(phase=phase_title(count["phase"]))
    if "at_post" in count:
        title = gettext("Vote count, {phase}, as of post {number}").format(
            phase=phase_title(count["phase"]), number=count["at_post"]
        )
    foot = gettext("With {living} living, it takes {majority} to vote someone out.").format(
        living=count["living"], majority=count["majority"]
    )
    if count.get("no_hammer"):
        foot = gettext(
            "With {living} living and no hammer, the leader at the deadline goes out."
        ).format(living=count["living"])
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
    text = inert(name)
    return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}" if reorders(name) else text


def _count_lines(loaded: LoadedGame, count: ShownCount) -> list[str]:
    def name(seat: int) -> str:
        return _inert(loaded.name_of(seat))

    lines = []
    for wagon in count["wagons"]:
        voters = [name(vote["voter"]) for vote in wagon["votes"]]
        lines.append(
            gettext("{candidate} ({count}): {voters}").format(
                candidate=name(wagon["candidate"]), count=len(voters), voters=with_commas(voters)
            )
        )
    if count["not_voting"]:
        players = with_commas(map(name, count["not_voting"]))
        lines.append(gettext("Not voting: {players}").format(players=players))
    return lines


def scoreboard_as_text(loaded: LoadedGame, rows: Sequence[Json]) -> dict[str, str]:
    """Whose row it is comes last, where a long name can't push the odds out of line."""
    columns = loaded.variant.odds_columns
    cells = [list(columns.values())]
    cells += [[row[key]["text"] for key in columns] for row in rows]
    if "number" in rows[0] or "seat" in rows[0]:
        whose = [pgettext("column heading", "Row") if "number" in rows[0] else gettext("Player")]
        whose += [_inert(row_title(loaded, row)) for row in rows]
        cells = [[*row, title] for row, title in zip(cells, whose, strict=True)]
    table = Block("table", [[Span(cell) for cell in row] for row in cells])
    return _copy(BBCODE, table) | _copy(MARKDOWN, table)


def row_title(loaded: LoadedGame, row: Json) -> str:
    parts = [str(row["number"])] if "number" in row else []
    parts += [loaded.name_of(row["seat"])] if "seat" in row else []
    return " ".join(parts)
