"""What a player's seat has been told, and the link to it."""

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.count import turn_buttons
from quantum_mafia.discord_bot.screens import Screen
from quantum_mafia.discord_bot.taps import Tap
from quantum_mafia.discord_bot.wording import say


async def show(tap: Tap) -> Screen:
    if not tap.own_seat["is_out"]:
        buttons = turn_buttons(tap)
    else:
        buttons = [tap.button(say(words.GUESS), "guess")] if tap.phase["kind"] == "day" else []
    if tap.you["duty"] == "confirm":
        buttons.insert(0, tap.button(say(words.CONFIRM), "confirm", is_main=True))
    parts = (await tap.get("texts/seat"))["texts"]["discord"]
    return Screen(parts, [[*buttons, tap.button(say(words.MY_LINK), "link")]])


async def confirm(tap: Tap) -> Screen:
    await tap.post("confirm")
    return Screen.of(say(words.CONFIRMED))


async def link(tap: Tap) -> Screen:
    made = await tap.post("seat-link", replace=bool(tap.details))
    rows = [[tap.button(say(words.NEW_LINK), "link", "new")]]
    return Screen.of(say(words.LINK, url=made["url"]), rows=rows)
