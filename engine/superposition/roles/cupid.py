"""Cupid, whose two lovers die together."""

from collections import defaultdict
from random import Random

from engine.contract import Choice, Choices, QuestionWords, SeatView
from engine.house_rules import HouseRule
from engine.superposition.grid import Cohorts
from engine.superposition.roles.role import Picks, Role
from engine.superposition.worlds import Worlds
from engine.words import gettext_lazy, pgettext_lazy

_VERBS = ("lovers", "lover", "love", "loves", "pair", "pairs", "link", "links", "cupid")


class Cupid(Role):
    key = "cupid"
    option = HouseRule(
        "cupid",
        False,
        gettext_lazy("There is a Cupid"),
        gettext_lazy("On Night 0, everyone may name two lovers, who die together."),
        format=2,
    )
    record_key = "lovers"
    questions = {
        "lover-1": QuestionWords(
            gettext_lazy("First lover"),
            gettext_lazy(
                "In the worlds where you are Cupid, your two lovers die together. You may be one."
            ),
            gettext_lazy("Nobody"),
            verbs=_VERBS,
            is_optional=True,
            group=gettext_lazy("Lovers"),
        ),
        "lover-2": QuestionWords(
            gettext_lazy("Second lover"),
            gettext_lazy("Someone other than the first. Neither is told."),
            gettext_lazy("Nobody"),
            verbs=_VERBS,
            is_optional=True,
            group=gettext_lazy("Lovers"),
        ),
    }
    may_name_self = True

    title = pgettext_lazy("role", "Cupid")
    named = pgettext_lazy("the holder of a role", "Cupid")
    verb = "pair"
    deed = "{name} pairs {targets}"
    blurb = gettext_lazy("Ties two fates together")
    ability = gettext_lazy(
        "On Night 0 you may name two lovers, and may be one yourself. Where you are Cupid,"
        " whenever one of them is dead, so is the other."
    )
    example = gettext_lazy(
        "Ada pairs Bo and Cy. Bo is voted out, so Cy is dead in every world where Ada is Cupid."
        " If Ada later goes out as Cupid, Cy goes out too."
    )
    meaning = gettext_lazy("If you are Cupid, the lovers are {players}.")
    named_twice = gettext_lazy("The first lover and second lover must be different players.")
    half_named = gettext_lazy(
        "The first lover and second lover go together: name each, or leave them blank."
    )
    # Translators: {others} is the lover who died first.
    fatal = gettext_lazy(
        "{player}, as Cupid, had made {targets} lovers, and {others} died on {phase}."
    )
    fatal_label = gettext_lazy("died of love on {phase}, paired by {player} on Night 0")
    wrong_night = "lovers are named only on Night 0"

    def asks_on(self, night: int) -> bool:
        return night == 0

    def remembered(self, earlier: Picks, tonight: Picks) -> Picks:
        return earlier or tonight

    def follow(self, worlds: Worlds, picks: Picks) -> Worlds:
        cupids = worlds.holders(self.key)
        grieving: dict[int, Cohorts] = defaultdict(int)
        for cupid, (first, second) in picks.items():
            grieving[first] |= cupids[cupid] & worlds.dead[second]
            grieving[second] |= cupids[cupid] & worlds.dead[first]
        return worlds.killing(grieving)

    def bot_choice(self, view: SeatView, choice: Choice, made: Choices, rng: Random) -> int:
        """Never itself, which would be a second way to die."""
        named = {made[key] for key in self.questions if key in made}
        free = [seat for seat in choice["options"] if seat not in named]
        return rng.choice([seat for seat in free if seat != view.seat] or free)
