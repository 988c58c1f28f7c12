"""Watching every channel's group for news. One that is stuck holds up no other."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass

import aiohttp
import discord

from quantum_mafia.discord_bot.channel import PREFIX, Channel
from quantum_mafia.discord_bot.site import Json, Refused, Site

log = logging.getLogger(__name__)

_LONGEST_REST = 600  # seconds. Discord bans a bot that keeps asking for what it may not do.


@dataclass
class _Watched:
    channel: Channel
    told: Json | None = None  # the game's state, as listed, when it was last caught up with
    is_busy: bool = False
    failures: int = 0
    rests_until: float = 0


class Relay:
    def __init__(self, client: discord.Client, site: Site, every: float) -> None:
        self._client = client
        self._site = site
        self._every = every
        self._watched: dict[str, _Watched] = {}  # by outside id
        self._woken = asyncio.Event()

    def wake(self, channel_id: int | None) -> None:
        """After a tap, which may have changed the game, and shows that the channel is in use."""
        if watched := self._watched.get(f"{PREFIX}{channel_id}"):
            watched.rests_until = 0
        self._woken.set()

    async def run(self) -> Refused:
        """Until the site refuses the token."""
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._woken.clear()
                try:
                    groups = await self._site.every("groups")
                except Refused as refusal:
                    return refusal
                for group in groups:
                    if watched := self._with_news(group):
                        watched.is_busy = True
                        tasks.create_task(self._catch_up(watched, group))
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), self._every)

    def _with_news(self, group: Json) -> _Watched | None:
        outside_id = group["outside_id"] or ""
        if not outside_id.startswith(PREFIX) or group["game"] is None:
            return None
        if outside_id not in self._watched:
            self._watched[outside_id] = _Watched(Channel(self._client, self._site, outside_id))
        watched = self._watched[outside_id]
        is_free = not watched.is_busy and watched.rests_until <= time.monotonic()
        return watched if is_free and watched.told != group["game"] else None

    async def _catch_up(self, watched: _Watched, group: Json) -> None:
        try:
            await watched.channel.catch_up(group["code"])
        except Exception as error:
            is_foreseen = isinstance(
                error, discord.HTTPException | aiohttp.ClientError | OSError | Refused
            )
            where = group["outside_id"]
            log.warning("Can't post in %s for now: %s", where, error, exc_info=not is_foreseen)
            watched.failures += 1
            rest = self._every * 2 ** min(watched.failures, 20)
            watched.rests_until = time.monotonic() + min(rest, _LONGEST_REST)
        else:
            watched.told = group["game"]
            watched.failures = 0
        finally:
            watched.is_busy = False
