"""The hunter, who takes a marked player with them."""

from random import Random

from engine.contract import Choice, Choices, QuestionWords, SeatView
from engine.house_rules import HouseRule
from engine.superposition.role_keys import MAFIA
from engine.superposition.roles.role import Picks, Role, found_to_be
from engine.superposition.worlds import Worlds
from engine.words import gettext_lazy, pgettext_lazy


class Hunter(Role):
    key = "hunter"
    option = HouseRule(
        "hunter",
        False,
        gettext_lazy("There is a hunter"),
        gettext_lazy(
            "Everyone may mark someone. Whoever goes out as hunter takes their mark along."
        ),
        format=2,
    )
    record_key = "marks"
    questions = {
        "mark": QuestionWords(
            pgettext_lazy("night choice", "Mark"),
            gettext_lazy(
                "If you go out as hunter, they go with you. A mark stands until you change it."
            ),
            gettext_lazy("No new mark"),
            verbs=("mark", "marks", "marked", "marking", "hunt", "hunts", "hunter"),
            is_optional=True,
        )
    }
    is_placed = False

    title = pgettext_lazy("role", "hunter")
    named = pgettext_lazy("the holder of a role", "the hunter")
    verb = "mark"
    deed = "{name} marks {targets}"
    blurb = gettext_lazy("Takes someone along")
    ability = gettext_lazy(
        "On any night you may mark another player, and the mark stands until you change it."
        " If you go out as hunter, they go with you, unless you were modkilled."
    )
    example = gettext_lazy(
        "Ada marks Bo on Night 0. On Day 2 she is voted out as the hunter. Her shot kills Bo"
        " in every world, so he goes out too."
    )
    meaning = gettext_lazy("If you go out as hunter, you shoot {players}.")
    fatal = gettext_lazy("{player}, the hunter, shot {victim} on {phase}.")
    fatal_label = gettext_lazy("shot by {player} on {phase}")

    def remembered(self, earlier: Picks, tonight: Picks) -> Picks:
        return {**earlier, **tonight}

    def on_flip(self, worlds: Worlds, seat: int, picks: Picks) -> Worlds:
        return worlds.killing(dict.fromkeys(picks.get(seat, ()), worlds.all))

    def bot_choice(self, view: SeatView, choice: Choice, made: Choices, rng: Random) -> int:
        return rng.choice(found_to_be(MAFIA, view, choice) or choice["options"])
