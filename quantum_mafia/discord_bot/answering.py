"""From an interaction to the function that handles it, and back to its player alone."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from io import BytesIO
from weakref import WeakValueDictionary

import aiohttp
import discord

from quantum_mafia.discord_bot import claims, count, forms, lobby, personal_data, seat, votes, words
from quantum_mafia.discord_bot.channel import PREFIX
from quantum_mafia.discord_bot.relay import Relay
from quantum_mafia.discord_bot.screens import (
    MOST_OPTIONS,
    TURN_TO,
    Option,
    Screen,
    escaped,
    view_of,
)
from quantum_mafia.discord_bot.site import Json, Refused, Site, Unreachable
from quantum_mafia.discord_bot.taps import Declined, Table, Tap
from quantum_mafia.discord_bot.wording import in_force, language_of, say, usual_wording

log = logging.getLogger(__name__)

ACTIONS: dict[str, Callable[[Tap], Awaitable[Screen]]] = {
    "join": lobby.join,
    "leave": lobby.leave,
    "add-bot": lobby.add_bot,
    "start": lobby.start,
    "cancel": lobby.cancel,
    "pause": lobby.pause,
    "resume": lobby.resume,
    "count": count.show,
    "seat": seat.show,
    "confirm": seat.confirm,
    "link": seat.link,
    "vote": votes.vote,
    "vote-by-name": votes.vote_by_name,
    "unvote": votes.unvote,
    "guess": votes.guess,
    "night": forms.show,
    "answer": forms.answer,
    "draw": forms.draw_the_rest,
    "lock": forms.lock,
    "claim": claims.claim,
}
_IN_ANY_PHASE = ("count", "seat", "link")
_AFTER_THE_END = ("count", "link")
# Seconds. The site remembers a write for 10 minutes, and Discord takes our answer for 15.
_PATIENCE = 120
_TO_SUGGEST = 2  # of the three that Discord allows, as suggestions can't be put off

Work = Callable[[Site], Awaitable[Screen]]


class Answering:
    def __init__(self, site: Site, relay: Relay) -> None:
        self._site = site
        self._relay = relay
        # A player's taps take turns, as each reads their form before it changes it.
        self._turns = WeakValueDictionary[int, asyncio.Lock]()

    async def new_game(self, interaction: discord.Interaction, settings: Json) -> None:
        async def work(site: Site) -> Screen:
            if problem := _missing_permission(interaction):
                raise Declined(problem)
            name = getattr(interaction.channel, "name", "") or "Discord"
            outside_id = f"{PREFIX}{interaction.channel_id}"
            bridge = self._site.within(_PATIENCE)
            group = await bridge.post("groups", name=name, outside_id=outside_id)
            return await lobby.open_lobby(site, group, interaction.user.display_name, settings)

        await self._answer(interaction, work)

    async def command(
        self, interaction: discord.Interaction, action: str, typed: str | None = None
    ) -> None:
        async def work(site: Site) -> Screen:
            game = await _game(site, await self._latest_game(interaction))
            tap = Tap(game, site, interaction.user.display_name, choice=typed)
            if tap.is_over and action not in _AFTER_THE_END:
                raise Declined(say(words.LAST_GAME_IS_OVER))
            return await ACTIONS[action](tap)

        await self._answer(interaction, work)

    async def in_group(
        self, interaction: discord.Interaction, action: Callable[[Site, str], Awaitable[Screen]]
    ) -> None:
        async def work(site: Site) -> Screen:
            return await action(site, (await self._group(interaction))["code"])

        await self._answer(interaction, work)

    async def component(self, interaction: discord.Interaction) -> None:
        data: Json = dict(interaction.data or {})
        action, *address = data["custom_id"].split(":")
        if action == "again":
            await self.new_game(interaction, {})
            return
        if action == personal_data.FORGET:
            await self.in_group(interaction, personal_data.forget)
            return
        choice = next(iter(data.get("values", [])), None)
        turned = None
        if choice and choice.startswith(TURN_TO):
            turned = (data["custom_id"], int(choice.removeprefix(TURN_TO)))
            choice = None

        async def work(site: Site) -> Screen:
            if action not in ACTIONS:
                raise Declined(say(words.UNKNOWN_BUTTON))
            code, moment, *details = address
            tap = Tap(await _game(site, code), site, interaction.user.display_name, details, choice)
            if tap.moment == moment:
                return await ACTIONS[action](tap)
            if tap.is_over:
                return Screen.of(say(words.GAME_IS_OVER))
            if action in _IN_ANY_PHASE:
                return await ACTIONS[action](tap)
            if moment == "lobby":
                return Screen.of(say(words.HAS_STARTED))
            sentence = say(words.PHASE_IS_OVER, phase=tap.phase["label"])
            return Screen.of(sentence, rows=[count.phase_buttons(tap)])

        await self._answer(interaction, work, turned)

    async def candidates(self, interaction: discord.Interaction, typed: str) -> list[Option]:
        with suppress(TimeoutError, Declined, Refused):
            async with asyncio.timeout(_TO_SUGGEST):
                game = await _game(self._site, await self._latest_game(interaction))
                return votes.candidates(Table(game), typed)[:MOST_OPTIONS]
        return []

    async def _latest_game(self, interaction: discord.Interaction) -> str:
        game = (await self._group(interaction))["game"]
        if game is None:
            raise Declined(say(words.NO_GAME))
        return str(game["code"])

    async def _group(self, interaction: discord.Interaction) -> Json:
        bridge = self._site.within(_PATIENCE)
        groups = await bridge.every("groups", outside_id=f"{PREFIX}{interaction.channel_id}")
        if not groups:
            raise Declined(say(words.NO_GAME))
        return groups[0]

    async def _answer(
        self, interaction: discord.Interaction, work: Work, turned: tuple[str, int] | None = None
    ) -> None:
        """A private message is changed in place. Anything else gets a new private one."""
        in_force.set(usual_wording(language_of(interaction.locale.value)))  # until a game is read
        in_place = interaction.message is not None and interaction.message.flags.ephemeral
        site = self._site.within(_PATIENCE).as_player(interaction.user.id, interaction.id)
        turn = self._turns.setdefault(interaction.user.id, asyncio.Lock())
        # At once, for Discord waits three seconds. The turn is taken meanwhile, to keep the order.
        heard = asyncio.create_task(
            interaction.response.defer(ephemeral=True, thinking=not in_place)
        )
        try:
            async with turn:
                await heard  # if it fails, the player is told that the tap did, so nothing is done
                screen, is_done = await _outcome(work, site)
                self._relay.wake(interaction.channel_id)
                # After a refusal, the form stays as it was.
                await _show(interaction, screen, turned, replaces=is_done or not in_place)
            if is_done and (problem := _missing_permission(interaction)):
                await interaction.followup.send(problem, ephemeral=True)
        except discord.HTTPException as error:
            log.warning("Discord didn't take an answer: %s", error)
        except (aiohttp.ClientError, OSError):  # its text can quote the interaction's token
            log.warning("Discord couldn't be reached with an answer.")


async def _outcome(work: Work, site: Site) -> tuple[Screen, bool]:
    """What to show, and whether the work was done."""
    try:
        return await work(site), True
    except Declined as declined:
        problem = str(declined)
    except Refused as refusal:
        problem = escaped(str(refusal))
    except Unreachable:
        problem = say(words.SITE_IS_DOWN)
    except Exception:
        log.exception("A tap failed")
        problem = say(words.FAULT)
    return Screen.of(problem), False


async def _show(
    interaction: discord.Interaction, screen: Screen, turned: tuple[str, int] | None, replaces: bool
) -> None:
    files = [discord.File(BytesIO(screen.file[1]), screen.file[0])] if screen.file else []
    for place, part in enumerate(screen.parts):
        view = view_of(screen.rows if place == len(screen.parts) - 1 else (), turned)
        if place == 0 and replaces:
            await interaction.edit_original_response(content=part, view=view, attachments=files)
        else:
            await interaction.followup.send(part, view=view, ephemeral=True)


async def _game(site: Site, code: str) -> Json:
    """From here on, the task speaks as this game does."""
    asked_in = in_force.get().language
    try:
        table = Table(await site.get(f"games/{code}"))
        in_force.set(table.wording)
        return table.game if table.wording.language == asked_in else await site.get(table.path)
    except Refused as refusal:
        if refusal.status == 404:
            raise Declined(say(words.GAME_IS_GONE)) from None
        raise


def _missing_permission(interaction: discord.Interaction) -> str | None:
    may = interaction.app_permissions
    may_read = may.view_channel and may.read_message_history
    if isinstance(interaction.channel, discord.Thread):
        return (
            None
            if may_read and may.send_messages_in_threads
            else say(words.NO_PERMISSION_IN_THREAD)
        )
    return None if may_read and may.send_messages else say(words.NO_PERMISSION)
