"""The one message that keeps the count, and the buttons for the present phase."""

from datetime import datetime

import discord

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import Button, Row, Screen, escaped, isolated
from quantum_mafia.discord_bot.site import Site
from quantum_mafia.discord_bot.taps import Table, Tap

_HAVE_CLAIMS = ("superposition",)


async def show(tap: Tap) -> Screen:
    return await count_of(tap, tap.site)


async def count_of(table: Table, site: Site) -> Screen:
    if table.is_over:
        title = escaped(isolated(table.game["title"]))
        again = table.button(words.PLAY_AGAIN, "again", is_main=True)
        return Screen.of(words.ENDINGS[table.game["status"]].format(title=title), rows=[[again]])
    parts = (await site.get(f"{table.path}/texts/count"))["texts"]["discord"]
    if table.in_lobby:
        return Screen(parts, _lobby_rows(table))
    deadline = []
    if due := table.phase["deadline"]:
        when = discord.utils.format_dt(datetime.fromisoformat(due), "R")
        deadline = [words.DEADLINE.format(when=when)]
    return Screen.of(*parts, *deadline, rows=[phase_buttons(table)])


def _lobby_rows(table: Table) -> list[Row]:
    return [
        [table.button(words.JOIN, "join", is_main=True), table.button(words.LEAVE, "leave")],
        [
            table.button(words.START, "start"),
            table.button(words.ADD_A_BOT, "add-bot"),
            table.button(words.CANCEL, "cancel"),
        ],
    ]


def phase_buttons(table: Table) -> list[Button]:
    phase = table.phase
    if phase["kind"] == "welcome":
        return [table.button(words.READ_WELCOME, "seat", is_main=True)]
    return [*turn_buttons(table), table.button(words.MY_SEAT, "seat")]


def turn_buttons(table: Table) -> list[Button]:
    """What the table can do now."""
    phase = table.phase
    is_open = phase["stage"] == "open"
    buttons = []
    if phase["kind"] == "day":
        if is_open and phase["has_vote"]:
            buttons.append(table.button(words.VOTE, "vote", is_main=True))
            buttons.append(table.button(words.UNVOTE, "unvote"))
        if phase["thread_open"] and table.game["variant"] in _HAVE_CLAIMS:
            buttons.append(table.button(words.CLAIM, "claim"))
    elif is_open and phase["kind"] != "welcome":
        by_night = words.POINT if phase["choices_public"] else words.MY_NIGHT
        label = words.APPOINT if phase["kind"] == "setup" else by_night
        buttons.append(table.button(label, "night", is_main=True))
    return buttons
