"""Counts, scoreboards and quotes as text to paste."""

import re
from collections.abc import Sequence

from engine.fields import Json
from games import markup
from games.table import Table


def count_as_text(table: Table, count: Json) -> dict[str, str]:
    def name(candidate: int) -> str:
        return markup.escape(table.name_of(candidate))

    lines = []
    for wagon in count["wagons"]:
        voters = [name(vote["voter"]) for vote in wagon["votes"]]
        lines.append(f"{name(wagon['candidate'])} ({len(voters)}): {', '.join(voters)}")
    if count["not_voting"]:
        lines.append(f"Not voting: {', '.join(map(name, count['not_voting']))}")
    title = f"Vote count, {count['title']}"
    foot = f"With {count['living']} living, it takes {count['majority']} to lynch."
    # Other forums' BBCode knows no backslash.
    plain = [re.sub(r"\\(.)", r"\1", line).replace("[", "［") for line in lines]
    return {
        "BBCode": "\n".join([f"[b]{title}[/b]", *plain, foot]),
        "Markdown": "\n".join([f"**{title}**", "", *(f"- {line}" for line in lines), "", foot]),
    }


def scoreboard_as_text(rows: Sequence[Json]) -> dict[str, str]:
    cells = [["Town", "Mafia", "Dead"]]
    cells += [[row[key]["text"] for key in ("town", "mafia", "dead")] for row in rows]
    aligned = "\n".join("".join(cell.rjust(8) for cell in row) for row in cells)
    piped = [f"| {' | '.join(row)} |" for row in cells]
    return {
        "BBCode": f"[code]\n{aligned}\n[/code]",
        "Markdown": "\n".join([piped[0], "|--:|--:|--:|", *piped[1:]]),
    }


def quote_of(author: str, number: int, text: str) -> str:
    name = re.sub(r'["\[\];=]', "", author)
    return f'[quote="{name}" post={number}]\n{markup.quotable(text)}\n[/quote]\n'
