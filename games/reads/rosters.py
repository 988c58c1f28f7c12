"""A pasted roster, checked against what a table allows."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from engine.variants import AnyVariant
from engine.words import grouped
from games.faces import Face, free_face
from games.markup.roster import Entry, Reason, read_entries
from games.names import clean_name, is_reserved, look_alike, one_line
from games.refusals import Code, Refusal, first_few

MAX_LENGTH = 20_000
_DISCORD_ID = re.compile(r"<@[!&]?\d+>")


@dataclass(frozen=True)
class Player:
    name: str
    face: Face
    problem: str = ""


@dataclass(frozen=True)
class Roster:
    """With far too many names, `players` is empty, and `wrong_size` says how many there are."""

    players: list[Player]
    left_out: list[Entry]
    wrong_size: str

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def problems(self) -> list[str]:
        unclear = [entry.text for entry in self.left_out if entry.left_out is Reason.UNCLEAR]
        faults = [*map(_unclear, dict.fromkeys(unclear)), *(each.problem for each in self.players)]
        shown = first_few(list(dict.fromkeys(filter(None, faults))))
        return [*shown, self.wrong_size] if self.wrong_size else shown


def read_roster(pasted: str, variant: AnyVariant) -> Roster:
    if len(pasted) > MAX_LENGTH:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "That is over {most} character. Paste only the list of names.",
                "That is over {most} characters. Paste only the list of names.",
                MAX_LENGTH,
            ).format(most=grouped(MAX_LENGTH)),
        )
    return checked_roster(read_entries(pasted), variant)


def checked_roster(entries: list[Entry], variant: AnyVariant) -> Roster:
    names = [one_line(entry.text) for entry in entries if not entry.left_out]
    players: list[Player] = []
    if len(names) <= 2 * variant.sizes[-1]:
        for name in names:
            face = free_face([player.face for player in players])
            players.append(Player(name, face, _problem(name, players)))
    left_out = [entry for entry in entries if entry.left_out]
    return Roster(players, left_out, _wrong_size(len(names), variant))


def _unclear(text: str) -> str:
    return gettext(
        "It isn't clear who plays in “{text}”. Leave only the name, or remove it."
        " If all of it is a name, put it in quotation marks."
    ).format(text=one_line(text)[:60])


def _problem(name: str, earlier: list[Player]) -> str:
    if _DISCORD_ID.search(name):
        return gettext(
            "“{name}” is Discord's number for someone. Type their name in its place."
        ).format(name=name)
    try:
        clean_name(name)
    except Refusal as refusal:
        return (
            str(refusal)
            if is_reserved(name)
            else gettext("“{name}”: {reason}").format(name=name[:60], reason=refusal)
        )
    twin = look_alike(name, [player.name for player in earlier])
    if twin == name:
        return gettext(
            "“{name}” is on the list more than once. Remove one, or add an initial."
        ).format(name=name)
    if twin:
        return gettext("“{name}” is too like “{other}”. Change one of them.").format(
            name=name, other=twin
        )
    return ""


def _wrong_size(size: int, variant: AnyVariant) -> str:
    if size in variant.sizes:
        return ""
    problem = ngettext(
        "{game} needs {fewest} to {most} player, and this list has {size}.",
        "{game} needs {fewest} to {most} players, and this list has {size}.",
        variant.sizes[-1],
    ).format(game=variant.title, fewest=variant.sizes[0], most=variant.sizes[-1], size=size)
    advice = gettext("Put each name on its own line, or commas between them.")
    return f"{problem} {advice}" if size <= 1 else problem
