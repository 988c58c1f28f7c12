"""What a message shows, and how that is made to fit within Discord's limits."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import discord

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.wording import say

LONGEST_MESSAGE = 2000
LONGEST_ID = 100
MOST_OPTIONS = 25
MOST_ROWS = 5
TURN_TO = "page-"  # starts the value of the option that turns a long menu's page
_LONGEST_LABEL = 100
_LONGEST_BUTTON = 80
_GAP = "\N{ZERO WIDTH SPACE}"


class Button(NamedTuple):
    label: str
    id: str
    is_main: bool = False


class Option(NamedTuple):
    value: str
    label: str
    note: str = ""


class Menu(NamedTuple):
    id: str
    placeholder: str
    options: Sequence[Option]  # any number
    chosen: str | None = None


Row = Menu | list[Button]


@dataclass(frozen=True)
class Screen:
    parts: list[str]  # a message for each. The last has the rows.
    rows: Sequence[Row] = ()
    file: tuple[str, bytes] | None = None  # its name and its contents

    @classmethod
    def of(cls, *lines: str, rows: Sequence[Row] = ()) -> "Screen":
        return cls(in_parts(lines), rows)


def escaped(text: str) -> str:
    """Users' text makes no markup, mention or link."""
    text = text.replace("@", f"@{_GAP}").replace("://", f":{_GAP}//")
    return re.sub(r"[\\*_~|`\[\]<>#]|:(?=[\w+-]+:)|^[-+]", r"\\\g<0>", text)


def isolated(name: str) -> str:
    """A name that reads right to left doesn't turn the sentence round it."""
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"


def length(text: str) -> int:
    """In UTF-16 units. No way of counting characters gives more."""
    return len(text.encode("utf-16-le")) // 2


def shortened(text: str, most: int = _LONGEST_LABEL) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def in_parts(lines: Iterable[str]) -> list[str]:
    parts: list[str] = []
    for line in lines:
        if parts and length(f"{parts[-1]}\n{line}") <= LONGEST_MESSAGE:
            parts[-1] += f"\n{line}"
        elif line:
            parts.append(shortened(line, LONGEST_MESSAGE))
    return parts


def view_of(rows: Sequence[Row], turned: tuple[str, int] | None = None) -> discord.ui.View:
    """`turned` is the id of a menu, and the page of it that was asked for."""
    view = discord.ui.View(timeout=None)
    for place, row in enumerate(row for row in rows if row):
        if isinstance(row, Menu):
            page = turned[1] if turned and turned[0] == row.id else None
            options = _page_of(row, page)
            hint = shortened(row.placeholder)
            view.add_item(
                discord.ui.Select(custom_id=row.id, placeholder=hint, options=options, row=place)
            )
            continue
        for button in row:
            style = discord.ButtonStyle.primary if button.is_main else discord.ButtonStyle.secondary
            label = shortened(button.label, _LONGEST_BUTTON)
            view.add_item(
                discord.ui.Button(label=label, custom_id=button.id, style=style, row=place)
            )
    view.stop()  # or the library would keep it for good. A tap is answered from its id alone.
    return view


def _page_of(menu: Menu, page: int | None) -> list[discord.SelectOption]:
    """A long menu opens at its chosen option, and the last of each page leads to the next."""
    shown = list(menu.options)
    if len(shown) > MOST_OPTIONS:
        size = MOST_OPTIONS - 1
        pages = ceil(len(shown) / size)
        values = [option.value for option in shown]
        if page is None:
            page = values.index(menu.chosen) // size if menu.chosen in values else 0
        page %= pages
        more = say(words.MORE_OPTIONS, page=page + 1, pages=pages)
        shown = [*shown[page * size : (page + 1) * size], Option(f"{TURN_TO}{page + 1}", more)]
    return [
        discord.SelectOption(
            label=shortened(option.label),
            value=option.value,
            description=shortened(option.note) or None,
            default=option.value == menu.chosen,
        )
        for option in shown
    ]
