"""Voting, by menu or by name, and the guesses of those who are out."""

import re
import unicodedata

from quantum_mafia.discord_bot import words
from quantum_mafia.discord_bot.screens import Menu, Option, Screen, escaped, isolated
from quantum_mafia.discord_bot.taps import Declined, Table, Tap
from quantum_mafia.discord_bot.wording import say

_NOBODY = "-1"


def candidates(table: Table, typed: str = "") -> list[Option]:
    nobody = Option(_NOBODY, say(words.NOBODY_OUT))
    return [each for each in (*table.living, nobody) if _folded(typed) in _folded(each.label)]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).removeprefix("@")


async def vote(tap: Tap) -> Screen:
    if tap.choice is None:
        return _menu(tap, say(words.WHOM_TO_VOTE))
    return await _cast(tap, tap.choice)


async def vote_by_name(tap: Tap) -> Screen:
    """Part of a name isn't enough, as a vote can end the day."""
    if tap.choice is None:
        return await vote(tap)
    named = [each.value for each in candidates(tap) if _folded(each.label) == _folded(tap.choice)]
    if mention := re.fullmatch(r"<@!?(\d+)>", tap.choice.strip()):
        named = [str(s["number"]) for s in tap.game["seats"] if s["outside_id"] == mention[1]]
    if len(named) != 1:
        return _menu(tap, say(words.NO_SUCH_PLAYER, name=escaped(isolated(tap.choice))))
    return await _cast(tap, named[0])


def _menu(tap: Tap, sentence: str) -> Screen:
    if tap.own_seat["is_out"]:
        raise Declined(say(words.YOU_ARE_OUT))
    if not tap.phase["has_vote"] or tap.phase["stage"] != "open":
        raise Declined(say(words.NO_VOTE_NOW))
    menu = Menu(tap.id_of("vote"), say(words.CHOOSE_A_PLAYER), candidates(tap))
    return Screen.of(sentence, rows=[menu])


async def _cast(tap: Tap, candidate: str) -> Screen:
    await tap.post("vote", phase=tap.phase["index"], candidate=int(candidate))
    if candidate == _NOBODY:
        return Screen.of(say(words.VOTED_FOR_NOBODY))
    return Screen.of(say(words.VOTED, name=tap.written_name(int(candidate))))


async def unvote(tap: Tap) -> Screen:
    await tap.post("vote", phase=tap.phase["index"], unvote=True)
    return Screen.of(say(words.UNVOTED))


async def guess(tap: Tap) -> Screen:
    if not tap.own_seat["is_out"]:
        raise Declined(say(words.GUESS_WHEN_OUT))
    if tap.choice is None:
        menu = Menu(tap.id_of("guess"), say(words.CHOOSE_A_PLAYER), tap.living)
        return Screen.of(say(words.WHOM_TO_GUESS), rows=[menu])
    await tap.post("guess", phase=tap.phase["index"], target=int(tap.choice))
    return Screen.of(say(words.GUESSED, name=tap.written_name(int(tap.choice))))
