"""The doctor, who keeps one player from the night's kill."""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from engine.contract import Choice, Choices, QuestionWords, SeatView
from engine.house_rules import HouseRule
from engine.superposition.grid import Cohorts
from engine.superposition.role_keys import TOWN
from engine.superposition.roles.role import Picks, Role, found_to_be
from engine.superposition.worlds import Worlds
from engine.words import gettext_lazy, pgettext_lazy


class Doctor(Role):
    key = "doctor"
    option = HouseRule(
        "doctor",
        False,
        gettext_lazy("There is a doctor"),
        gettext_lazy("Everyone may protect someone from the night's kill."),
        format=2,
    )
    record_key = "protections"
    questions = {
        "protect": QuestionWords(
            pgettext_lazy("night choice", "Protect"),
            gettext_lazy(
                "Tonight's kill spares them in the worlds where you are the doctor."
                " Not the same player two nights running."
            ),
            gettext_lazy("Nobody"),
            verbs=(
                *("protect", "protects", "protected", "protecting", "protection", "prot"),
                *("save", "saves", "heal", "heals", "doc", "doctor", "guard", "guards"),
            ),
            is_optional=True,
        )
    }
    needs_a_kill = True

    title = pgettext_lazy("role", "doctor")
    named = pgettext_lazy("the holder of a role", "the doctor")
    verb = "protect"
    deed = "{name} protects {targets}"
    blurb = gettext_lazy("Stops the night's kill")
    ability = gettext_lazy(
        "On a night with kills you may protect another player, but not the same one two nights"
        " running. Where you are the doctor and alive at dusk, that night's kill doesn't kill them."
    )
    example = gettext_lazy(
        "Ada protects Bo, and Cy names Bo as the kill. Where Cy leads the mafia, Bo dies, except"
        " in the worlds where Ada is the doctor. Nobody is told of the save."
    )
    meaning = gettext_lazy("If you are the doctor and alive, last night you protected {players}.")
    saving = gettext_lazy(
        "{victim} would have died on {phase}, but was protected by {player}, the doctor."
    )
    wrong_night = "there are no protections on Night 0"
    barred_because = "two nights running"

    def barred(self, earlier: tuple[int, ...]) -> tuple[int, ...]:
        return earlier

    def shields(self, worlds: Worlds, picks: Picks) -> Mapping[int, Cohorts]:
        doctors = worlds.holders(self.key)
        safe: dict[int, Cohorts] = defaultdict(int)
        for doctor, (patient,) in picks.items():
            safe[patient] |= doctors[doctor] & ~worlds.dead[doctor]
        return dict(safe)

    def bot_choice(self, view: SeatView, choice: Choice, made: Choices, rng: Random) -> int:
        return rng.choice(found_to_be(TOWN, view, choice) or choice["options"])
