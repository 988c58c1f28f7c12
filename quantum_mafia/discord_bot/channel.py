"""Bringing one channel up to date with its group's game, and posting each thing once.

The bot stores nothing. Its place is the group's memo, on the site. Before each message the memo
says that one is on its way, so after a crash the channel's history settles whether it arrived.
"""

import logging
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import timedelta
from hashlib import sha256

import discord

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.count import count_of
from quantum_mafia.discord_bot.screens import Screen, view_of
from quantum_mafia.discord_bot.site import Json, Site
from quantum_mafia.discord_bot.taps import Table
from quantum_mafia.discord_bot.wording import in_force, say

log = logging.getLogger(__name__)

PREFIX = "discord:"  # of a group's outside id, before the channel's own
_CLOCK_ERROR = timedelta(minutes=10)  # between this machine and Discord
_MOST_SEARCHED = 2000  # messages, from just before the one in doubt was sent
_MOST_CALLED = 50  # people in one message


@dataclass(frozen=True)
class Memo:
    game: str = ""
    post: int = 0  # the last announcement that is wholly posted
    parts: int = 0  # how many of the next one's are
    prodded: list[int] = field(default_factory=list)  # the seats that have been called
    # Discord's ids are text here, as they outgrow the numbers that JSON readers hold exactly.
    count_id: str = ""  # the message that keeps the count
    count_moment: str = ""
    last_id: str = "0"  # the latest message of ours
    in_doubt: Json | None = None  # a message that is `after` an id, and the `changes` it makes


class Channel:
    def __init__(self, client: discord.Client, site: Site, outside_id: str) -> None:
        self._client = client
        self._site = site
        self._path = ""  # of its group, which is a new one if the last was deleted
        self._chat = client.get_partial_messageable(int(outside_id.removeprefix(PREFIX)))
        self._memo = Memo()
        self._saved = self._memo
        self._shown: Screen | None = None  # the count, to spare an edit that changes nothing

    async def catch_up(self, group_code: str) -> None:
        self._path = f"groups/{group_code}"
        group = await self._site.get(self._path)
        known = {each.name for each in fields(Memo)}
        self._saved = Memo(**{key: value for key, value in group["memo"].items() if key in known})
        self._memo = self._saved
        await self._settle_doubt()
        for code in await self._games_to_tell(group["game"]["code"]):
            if code != self._memo.game:
                self._memo = replace(
                    self._memo, game=code, post=0, parts=0, prodded=[], count_moment=""
                )
            # The game first, so that no count is posted ahead of the dawn that leads to it.
            table = Table(await self._site.get(f"games/{code}"))
            in_force.set(table.wording)
            await self._announce(table)
        await self._keep_count(table)
        await self._call_the_prodded(table)
        await self._save()

    async def _games_to_tell(self, latest: str) -> list[str]:
        """Whole games may have been played on the site while the bot was off."""
        if self._memo.game in ("", latest):
            return [latest]
        codes = [game["code"] for game in await self._site.every(f"{self._path}/games")]
        if self._memo.game not in codes or latest not in codes:
            return [latest]
        return [*codes[codes.index(self._memo.game) : codes.index(latest)], latest]

    async def _announce(self, table: Table) -> None:
        path = f"{table.path}/texts/announcements"
        for told in await self._site.every(path, after=self._memo.post):
            parts = told["texts"]["discord"]
            for place in range(self._memo.parts, len(parts)):
                is_last = place == len(parts) - 1
                changes = {"post": told["number"], "parts": 0} if is_last else {"parts": place + 1}
                await self._post(Screen([parts[place]]), changes)
            self._memo = replace(self._memo, post=told["number"], parts=0)

    async def _keep_count(self, table: Table) -> None:
        """Each phase has a new one, under its announcements."""
        count = await count_of(table, self._site)
        if len(count.parts) > 1:
            count = Screen(
                count.parts[:1], [*count.rows, [table.button(say(words.SEE_ALL), "count")]]
            )
        if self._memo.count_id:
            message = self._chat.get_partial_message(int(self._memo.count_id))
            with suppress(discord.NotFound):  # someone has deleted it
                if self._memo.count_moment != table.moment:
                    await message.delete()
                else:
                    if count != self._shown:
                        await message.edit(content=count.parts[0], view=view_of(count.rows))
                    self._shown = count
                    return
            self._memo = replace(self._memo, count_id="")
        # If the game has moved on since it was read, the next look posts that phase's.
        if Table(await self._site.get(table.path)).moment == table.moment:
            await self._post(count, {"count_moment": table.moment})
            self._shown = count

    async def _call_the_prodded(self, table: Table) -> None:
        """In the channel, as a direct message may be closed. Nothing else pings anyone."""
        seats = [seat for seat in table.game["seats"] if seat["is_prodded"] and seat["outside_id"]]
        called = [seat["number"] for seat in seats if seat["number"] in self._memo.prodded]
        self._memo = replace(self._memo, prodded=called)
        new = [seat for seat in seats if seat["number"] not in called]
        for batch in discord.utils.as_chunks(new, _MOST_CALLED):
            people = [discord.Object(seat["outside_id"]) for seat in batch]
            mentions = " ".join(f"<@{person.id}>" for person in people)
            changes = {"prodded": self._memo.prodded + [seat["number"] for seat in batch]}
            await self._post(Screen.of(say(words.PRODDED, people=mentions)), changes, *people)

    async def _post(self, screen: Screen, changes: Json, *pinged: discord.Object) -> None:
        lately = discord.utils.time_snowflake(discord.utils.utcnow() - _CLOCK_ERROR)
        after = max(int(self._memo.last_id), lately)
        self._memo = replace(self._memo, in_doubt={"after": str(after), "changes": changes})
        await self._save()
        # Discord drops a repeat of this for some minutes, which covers a request still under way.
        nonce = sha256(f"{self._chat.id} {self._memo.last_id} {changes}".encode()).hexdigest()[:25]
        mentions = discord.AllowedMentions(users=pinged)

        async def send(text: str) -> discord.Message:
            view = view_of(screen.rows)
            return await self._chat.send(
                text, view=view, nonce=nonce, allowed_mentions=mentions, suppress_embeds=True
            )

        try:
            message = await send(screen.parts[0])
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            # A server's filter may never take it, and the rest of the game must still be told.
            log.warning("Discord refused a message in channel %s: %s", self._chat.id, error)
            message = await send(say(words.NOT_POSTED))
        self._note_arrival(message, changes)

    async def _settle_doubt(self) -> None:
        doubt = self._memo.in_doubt
        if doubt is None:
            return
        after = discord.Object(doubt["after"])
        async for message in self._chat.history(after=after, limit=_MOST_SEARCHED):
            if message.author == self._client.user:  # all that it says to one player is unlisted
                self._note_arrival(message, doubt["changes"])
                return
        self._memo = replace(self._memo, in_doubt=None)

    def _note_arrival(self, message: discord.Message, changes: Json) -> None:
        self._memo = replace(self._memo, **changes, last_id=str(message.id), in_doubt=None)
        if "count_moment" in changes:
            self._memo = replace(self._memo, count_id=str(message.id))

    async def _save(self) -> None:
        if self._memo != self._saved:
            await self._site.post(f"{self._path}/memo", memo=asdict(self._memo))
            self._saved = self._memo
