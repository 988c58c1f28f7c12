"""A player has no account, so their data is exported and deleted from here."""

import json

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import Button, Screen
from quantum_mafia.discord_bot.site import Site
from quantum_mafia.discord_bot.wording import say

FORGET = "forget"  # the id of the button that confirms


async def export(site: Site, group: str) -> Screen:
    data = await site.get(f"groups/{group}/my-data")
    text = json.dumps(data, indent=2, ensure_ascii=False)
    return Screen([say(words.YOUR_DATA)], file=("quantum-mafia.json", text.encode()))


async def ask_to_forget(site: Site, group: str) -> Screen:
    return Screen.of(say(words.SURE_TO_FORGET), rows=[[Button(say(words.FORGET_ME), FORGET)]])


async def forget(site: Site, group: str) -> Screen:
    await site.post(f"groups/{group}/forget-me")
    return Screen.of(say(words.FORGOTTEN))
