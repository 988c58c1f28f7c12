"""Counts, scoreboards and quotes as text to paste."""

import re
from collections.abc import Callable, Sequence

from engine.bidi import reorders
from engine.fields import Json
from engine.phases import phase_title
from games import markup
from games.delivery.paste.formats import BBCODE, with_twins, without_pings
from games.reads.counts import ShownCount
from games.reads.loaded import LoadedGame

_WORD_JOINER = "\u2060"
_LEFT_TO_RIGHT = "\u200e"  # around a right-to-left name, it keeps the names in their order


def count_as_text(loaded: LoadedGame, count: ShownCount) -> dict[str, str]:
    assert count["phase"] is not None
    title = f"Vote count, {phase_title(count['phase'])}"
    if "at_post" in count:
        title = f"Vote count, {phase_title(count['phase'])}, as of post {count['at_post']}"
    foot = f"With {count['living']} living, it takes {count['majority']} to lynch."
    if count.get("no_hammer"):
        foot = f"With {count['living']} living and no hammer, the most votes at the deadline lynch."
    bbcode = _count_lines(count, lambda seat: _as_bbcode(loaded.name_of(seat)))
    markdown = _count_lines(count, lambda seat: _as_markdown(loaded.name_of(seat)))
    return {
        "BBCode": "\n".join([f"[b]{title}[/b]", *bbcode, foot]),
        "Markdown": "\n".join([f"**{title}**", "", *(f"- {line}" for line in markdown), "", foot]),
    }


def _as_markdown(name: str) -> str:
    """An invisible joiner keeps a name such as "Vote Pedro" from reading as a vote."""
    text = re.sub(r"(?i)v(?=ote)", rf"\g<0>{_WORD_JOINER}", markup.escape(without_pings(name)))
    return f"{_LEFT_TO_RIGHT}{text}{_LEFT_TO_RIGHT}" if reorders(name) else text


def _as_bbcode(name: str) -> str:
    return with_twins(_as_markdown(name))


def _count_lines(count: ShownCount, name: Callable[[int], str]) -> list[str]:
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
    aligned = ["".join(cell.rjust(8) for cell in row) for row in cells]
    piped = [f"| {' | '.join(row)} |" for row in cells]
    dashes = "|" + "--:|" * len(columns)
    if "number" in rows[0] or "seat" in rows[0]:
        whose = ["Row" if "number" in rows[0] else "Player"]
        whose += [row_title(loaded, row) for row in rows]
        for place, title in enumerate(whose):
            aligned[place] += f"  {BBCODE.verbatim(title)}"
            piped[place] += f" {_as_markdown(title)} |"
        dashes += "---|"
    return {
        "BBCode": "\n".join(["[code]", *aligned, "[/code]"]),
        "Markdown": "\n".join([piped[0], dashes, *piped[1:]]),
    }


def row_title(loaded: LoadedGame, row: Json) -> str:
    parts = [str(row["number"])] if "number" in row else []
    parts += [loaded.name_of(row["seat"])] if "seat" in row else []
    return " ".join(parts)


def quote_of(author: str, number: int, text: str) -> str:
    name = re.sub(r'["\[\];=]', "", author)
    return f'[quote="{name}" post={number}]\n{markup.quotable(text)}\n[/quote]\n'
