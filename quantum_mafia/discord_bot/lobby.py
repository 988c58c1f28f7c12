"""Opening a game, getting into it, and its host's controls."""

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import Screen
from quantum_mafia.discord_bot.site import Json, Site
from quantum_mafia.discord_bot.taps import Table, Tap
from quantum_mafia.discord_bot.wording import in_force, say, usual_wording

_FEWEST_SEATS = 24  # unless the host says. Any set-up can have them, and Start takes whoever came.


async def open_lobby(site: Site, group: Json, name: str, settings: Json) -> Screen:
    was_open = group["game"] is not None and group["game"]["status"] == "lobby"
    usual = group["settings"]
    is_same_game = settings.get("variant") in (None, usual["variant"])
    size = max(_FEWEST_SEATS, usual["size"] if is_same_game else 0)
    path = f"groups/{group['code']}/next-game"
    unless_said: Json = {"size": size}
    if group["game"] is None:  # later ones are worded as the one before
        unless_said |= usual_wording(settings.get("language", in_force.get().language))._asdict()
    table = Table(await site.post(path, name=name, settings=unless_said | settings))
    in_force.set(table.wording)
    if not table.in_lobby:
        return Screen.of(say(words.STILL_IN_PLAY))
    return Screen.of(say(words.LOBBY_WAS_OPEN) if was_open and settings else "", _welcome(table))


async def join(tap: Tap) -> Screen:
    if tap.you.get("seat") is not None or tap.you.get("is_waiting"):
        return Screen.of(_welcome(tap))
    has_room = tap.in_lobby and len(tap.game["seats"]) < tap.game["size"]
    game = await tap.post("join" if has_room else "wait", name=tap.choice or tap.own_name)
    return Screen.of(_welcome(Table(game)))


def _welcome(table: Table) -> str:
    if table.you.get("seat") is None:
        return say(words.WAITING)
    sentence = words.SEATED_AS_HOST if table.in_lobby and table.you["is_host"] else words.SEATED
    return say(sentence, name=table.written_name(table.you["seat"]))


async def leave(tap: Tap) -> Screen:
    await tap.post("stop-waiting" if tap.you.get("is_waiting") else "leave")
    return Screen.of(say(words.LEFT))


async def add_bot(tap: Tap) -> Screen:
    await tap.post("add-bot")
    return Screen.of(say(words.BOT_ADDED))


async def start(tap: Tap) -> Screen:
    players = len(tap.game["seats"])
    if players == tap.game["size"]:
        await tap.post("start")
    else:
        await tap.post("start-with-these", players=players)
    return Screen.of(say(words.STARTED))


async def cancel(tap: Tap) -> Screen:
    if tap.you.get("is_host") and not tap.details:
        return Screen.of(
            say(words.SURE_TO_CANCEL), rows=[[tap.button(say(words.CANCEL), "cancel", "sure")]]
        )
    await tap.post("cancel")
    return Screen.of(say(words.CANCELLED))


async def pause(tap: Tap) -> Screen:
    await tap.post("host/pause")
    return Screen.of(say(words.PAUSED))


async def resume(tap: Tap) -> Screen:
    is_host = tap.you.get("is_host")
    await tap.post("host/resume" if is_host else "ask-to-resume")
    return Screen.of(say(words.RESUMED) if is_host else say(words.ASKED_TO_RESUME))
