"""The one message that keeps the count, and the buttons for the present phase."""

from datetime import datetime

import discord

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import Button, Row, Screen, escaped, isolated
from quantum_mafia.discord_bot.site import Site
from quantum_mafia.discord_bot.taps import Table, Tap
from quantum_mafia.discord_bot.wording import pgettext, say

_HAVE_CLAIMS = ("superposition",)


async def show(tap: Tap) -> Screen:
    return await count_of(tap, tap.site)


async def count_of(table: Table, site: Site) -> Screen:
    if table.is_over:
        title = escaped(isolated(table.game["title"]))
        again = table.button(say(words.PLAY_AGAIN), "again", is_main=True)
        return Screen.of(say(words.ENDINGS[table.game["status"]], title=title), rows=[[again]])
    parts = (await site.get(f"{table.path}/texts/count"))["texts"]["discord"]
    if table.in_lobby:
        return Screen(parts, _lobby_rows(table))
    deadline = []
    if due := table.phase["deadline"]:
        when = discord.utils.format_dt(datetime.fromisoformat(due), "R")
        deadline = [say(words.DEADLINE, when=when)]
    return Screen.of(*parts, *deadline, rows=[phase_buttons(table)])


def _lobby_rows(table: Table) -> list[Row]:
    return [
        [
            table.button(say(words.JOIN), "join", is_main=True),
            table.button(say(words.LEAVE), "leave"),
        ],
        [
            table.button(say(words.START), "start"),
            table.button(say(words.ADD_A_BOT), "add-bot"),
            table.button(say(words.CANCEL), "cancel"),
        ],
    ]


def phase_buttons(table: Table) -> list[Button]:
    phase = table.phase
    if phase["kind"] == "welcome":
        return [table.button(say(words.READ_WELCOME), "seat", is_main=True)]
    return [*turn_buttons(table), table.button(say(words.MY_SEAT), "seat")]


def turn_buttons(table: Table) -> list[Button]:
    """What the table can do now."""
    phase = table.phase
    is_open = phase["stage"] == "open"
    buttons = []
    if phase["kind"] == "day":
        if is_open and phase["has_vote"]:
            buttons.append(table.button(say(words.VOTE), "vote", is_main=True))
            buttons.append(table.button(say(words.UNVOTE), "unvote"))
        if phase["thread_open"] and table.game["variant"] in _HAVE_CLAIMS:
            buttons.append(table.button(pgettext("verb", "Claim"), "claim"))
    elif is_open and phase["kind"] != "welcome":
        point = pgettext("button: point at a player", "Point")
        by_night = point if phase["choices_public"] else say(words.MY_NIGHT)
        label = say(words.APPOINT) if phase["kind"] == "setup" else by_night
        buttons.append(table.button(label, "night", is_main=True))
    return buttons
