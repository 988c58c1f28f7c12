"""The cop, who learns a player's side.

Each world has one cop, so one player's result never touches the worlds behind another's.
"""

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from engine.contract import Choice, Choices, QuestionWords, SeatView
from engine.errors import RuleError
from engine.house_rules import HouseRule
from engine.superposition.grid import Cohorts
from engine.superposition.role_keys import COP, MAFIA, TOWN
from engine.superposition.roles.role import Picks, Role, Tonight
from engine.superposition.shapes import RESULT
from engine.superposition.worlds import Worlds
from engine.words import gettext_lazy, pgettext_lazy

INVESTIGATE = "investigate"


class Cop(Role):
    key = COP
    option = HouseRule(
        "cops",
        1,
        gettext_lazy("There is a cop"),
        gettext_lazy("Each night, everyone may investigate."),
        maximum=1,
    )
    record_key = "investigations"
    questions = {
        INVESTIGATE: QuestionWords(
            pgettext_lazy("night choice", "Investigate"),
            gettext_lazy("You learn their side in the worlds where you are the cop."),
            gettext_lazy("Nobody"),
            verbs=(
                *("investigate", "investigates", "investigated", "investigating", "investigation"),
                *("inv", "invest", "check", "checks", "checked", "checking", "cop", "cops"),
                *("cop check", "inspect", "inspects", "scan", "scans", "peek", "peeks"),
            ),
        )
    }

    title = pgettext_lazy("role", "cop")
    named = pgettext_lazy("the holder of a role", "the cop")
    verb = "investigate"
    deed = "{name} investigates {targets}"
    blurb = gettext_lazy("Learns a player's side")
    ability = gettext_lazy(
        "Each night you may investigate another player. The result is true in every world where"
        " you are the cop."
    )
    example = gettext_lazy(
        "Ada investigates Bo and is told mafia. The worlds in which Ada is the cop and Bo is town"
        " are removed. Where Ada isn't the cop, Bo may still be anything."
    )

    def act(self, tonight: Tonight, picks: Picks) -> None:
        name = tonight.roster.quoted
        targets = {cop: target for cop, (target,) in sorted(picks.items())}
        made = Investigations(tonight.worlds, targets, tonight.dead_cops_see)
        results: dict[int, str] = {}
        for cop, target in targets.items():
            result = tonight.results.get(cop)
            if made.is_decoy(cop):
                result = result or tonight.earlier_results.get((cop, target))
            elif result and not made.results_of(cop)[result]:
                raise RuleError(f"no world allows {name(cop)} to find {name(target)} {result}")
            results[cop] = result or tonight.draws.weighted(made.results_of(cop), "result", cop)
        tonight.results = results
        tonight.decoys = tuple(cop for cop in results if made.is_decoy(cop))
        tonight.worlds = made.after(results)

    def bot_choice(self, view: SeatView, choice: Choice, made: Choices, rng: Random) -> int:
        known = {told["target"] for told in RESULT.heard(view)}
        options = choice["options"]
        return rng.choice([seat for seat in options if seat not in known] or options)


class Investigations:
    """One night's investigations, made in the worlds that the kills left."""

    def __init__(self, worlds: Worlds, targets: Mapping[int, int], dead_cops_see: bool) -> None:
        self._worlds = worlds
        self._targets = targets
        left = worlds.all
        cops = worlds.holders(COP)
        self._seeing = {
            cop: cops[cop] & (left if dead_cops_see else left & ~worlds.dead[cop])
            for cop in targets
        }

    def is_decoy(self, cop: int) -> bool:
        return not self._seeing[cop]

    def results_of(self, cop: int) -> dict[str, int]:
        """The worlds behind each result, in the order that draws use."""
        worlds = self._worlds
        return worlds.sides_of(self._targets[cop], self._seeing[cop] or worlds.all)

    def after(self, results: Mapping[int, str]) -> Worlds:
        """Remove the worlds that disagree with their cop's result."""
        found: dict[str, dict[int, Cohorts]] = {TOWN: defaultdict(int), MAFIA: defaultdict(int)}
        for cop, cohorts in self._seeing.items():
            found[results[cop]][self._targets[cop]] |= cohorts
        return self._worlds.with_sides(found[TOWN], found[MAFIA])

    def first_refuted(self, after: Worlds) -> int | None:
        """A cop whose result was no decoy, and left none of the worlds behind it."""
        left = after.all
        return next((cop for cop, seen in self._seeing.items() if seen and not seen & left), None)
