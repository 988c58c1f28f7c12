"""Holding an uploaded record against the game that it came from, if that was played here.

The seed can't vouch for the players' choices, but this site's own copy of them can.
"""

from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext

from engine import RecordError
from games.models import Game
from games.reads.loaded import LoadedGame
from games.reads.replays import Replay, replay_of_game


@dataclass(frozen=True)
class Comparison:
    difference: str | None  # a sentence, in the reader's words
    same_names: bool  # an account that was deleted since changes one


def compare_with_original(upload: Replay) -> Comparison | None:
    """Only for a record that holds the game's seed, which shows that its owner has seen it end."""
    if upload.verdict.difference:
        return None
    game = Game.objects.filter(commitment=upload.set_up["commitment"].lower()).last()
    if game is None or not game.is_over:
        return None
    try:
        original = replay_of_game(LoadedGame(game))
    except RecordError:
        too_long = gettext(
            "It has the seed of a game that was played on this site,"
            " but that game is too long to compare here."
        )
        return Comparison(too_long, same_names=True)
    if original is None:
        unplayed = gettext(
            "It has the seed of a game that was played on this site,"
            " but that game was over before play began."
        )
        return Comparison(unplayed, same_names=True)
    return Comparison(_first_difference(upload, original), upload.names == original.names)


def _first_difference(upload: Replay, original: Replay) -> str | None:
    pairs = zip_longest(upload.fingerprints, original.fingerprints)
    for number, (given, played) in enumerate(pairs):
        if given is None:
            return gettext(
                "It has the seed of a game that was played on this site,"
                " but the record stops before event {number}."
            ).format(number=number)
        if given != played and number:
            return gettext(
                "It has the seed of a game that was played on this site,"
                " but event {number} is not what was played."
            ).format(number=number)
        if given != played:
            return gettext(
                "It has the seed of a game that was played on this site, but the set-up differs."
            )
    moved = [
        name
        for name, then in zip(upload.names, original.names, strict=True)
        if name != then and name in original.names
    ]
    if not moved:
        return None
    return gettext(
        "It has the seed of a game that was played on this site,"
        " but its players are in other seats."
    )
