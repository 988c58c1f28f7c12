"""Connecting to the site and to Discord, and running until one of them says no."""

import asyncio
import logging

import aiohttp
import discord

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.answering import Answering
from quantum_mafia.discord_bot.commands import Descriptions, command_tree
from quantum_mafia.discord_bot.relay import Relay
from quantum_mafia.discord_bot.site import Refused, Site, Unreachable

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, read_message_history=True
)
_WAIT_AT_THE_START = 4  # seconds, for a site that was started at the same time


class Stopped(Exception):
    """Its text tells whoever runs the bot what to do."""


class Bot(discord.Client):
    def __init__(self, site: Site, every: float) -> None:
        # It has no voice, so the library needn't say what it lacks for one.
        discord.VoiceClient.warn_nacl = False
        discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),  # so it hears nothing that people say
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.relay = Relay(self, site, every)
        self._answering = Answering(site, self.relay)
        self._tree = command_tree(self, self._answering)

    async def setup_hook(self) -> None:
        await self._tree.set_translator(Descriptions())
        await self._tree.sync()
        url = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info(words.RUNNING.format(name=self.user, url=url))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type == discord.InteractionType.component:
            await self._answering.component(interaction)


async def run(address: str, site_token: str, discord_token: str, every: float) -> None:
    """`every` is the seconds between looks at the site."""
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        site = Site(session, address, {"Authorization": f"Bearer {site_token}"})
        await _check(site)
        async with Bot(site, every) as bot:
            await _log_in(bot, discord_token)
            tasks = [asyncio.create_task(bot.connect()), asyncio.create_task(bot.relay.run())]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                if isinstance(done.pop().result(), Refused):
                    raise Stopped(words.BAD_SITE_TOKEN)
            except discord.ConnectionClosed:  # for good, as when the token is reset
                raise Stopped(words.BAD_DISCORD_TOKEN) from None
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)


async def _check(site: Site) -> None:
    try:
        me = await site.within(_WAIT_AT_THE_START).get("me")
    except Unreachable:
        raise Stopped(words.NO_SITE.format(site=site.address)) from None
    except Refused:
        raise Stopped(words.BAD_SITE_TOKEN) from None
    if me.get("purpose") != "bridge":
        raise Stopped(words.BAD_SITE_TOKEN)


async def _log_in(bot: Bot, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure:
        raise Stopped(words.BAD_DISCORD_TOKEN) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Stopped(words.NO_DISCORD) from None
