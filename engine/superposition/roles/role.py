"""What a town role is made of. Each has a file here, and a line in table.py."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from engine.contract import CastRole, Choice, Choices, QuestionWords, SeatView
from engine.draws import Draws
from engine.fields import Roster
from engine.house_rules import HouseRule
from engine.superposition.grid import Cohorts
from engine.superposition.shapes import RESULT
from engine.superposition.worlds import Worlds
from engine.words import gettext_lazy

Picks = Mapping[int, tuple[int, ...]]
"""Whom each seat named for one role: a target for each of the role's questions."""

Standing = Mapping[str, Picks]
"""The picks that are in force, by role."""


@dataclass
class Tonight:
    """A night once its kills are made. A role that acts then changes it in place."""

    worlds: Worlds
    draws: Draws
    roster: Roster
    dead_cops_see: bool
    earlier_results: Mapping[tuple[int, int], str]  # by player and target
    results: dict[int, str]  # at first, those that the record imposes
    decoys: tuple[int, ...] = ()


class Role(CastRole):
    """Everyone plays every role. A pick counts in the worlds where its chooser has the role.

    The effects are given the picks in force, and do nothing unless a role overrides them.
    """

    key: str
    option: HouseRule  # the setting that puts it in a game
    record_key: str  # where a night's event holds its picks
    questions: Mapping[str, QuestionWords]  # one for each player that is named
    # A cohort fixes who holds a placed role, which multiplies the cohorts by the players.
    # A role that does nothing before it flips needs no place.
    is_placed = True
    may_name_self = False
    needs_a_kill = False  # so it isn't asked on a night with none

    # Give the words that players read with `gettext_lazy`.
    title: str  # "doctor"
    named: str  # "the doctor"
    verb: str  # "protect", for the command line and for faults in a record
    deed: str  # "{name} protects {targets}"
    blurb: str
    ability: str
    example: str
    # For a card: what the seat's own pick means. "{players}" stands for those that it picked.
    meaning = ""
    # Why a form is refused, for a role with several questions.
    named_twice = gettext_lazy("These choices must be different players.")
    half_named = gettext_lazy("These choices go together: name each, or leave them blank.")
    # For the review. `player` chose `targets`; `others` are those of them who aren't the `victim`.
    saving = gettext_lazy("{victim} would have died on {phase}, but was spared by {player}.")
    fatal = gettext_lazy("{player} had chosen {targets}, and {victim} died of it on {phase}.")
    fatal_label = gettext_lazy("doomed by {player} on {phase}")  # under the victim's name
    wrong_night = ""  # why a pick is refused on a night when the role isn't asked
    barred_because = ""  # follows the name of a target who is barred

    @property
    def heading(self) -> str:
        """Over a table of its picks."""
        first, *_ = self.questions.values()
        return first.group or first.label

    def asks_on(self, night: int) -> bool:
        return True

    def barred(self, earlier: tuple[int, ...]) -> tuple[int, ...]:
        """Whom a seat may not name, given its pick that was in force at dusk."""
        return ()

    def options(self, seat: int, living: Sequence[int], earlier: tuple[int, ...]) -> list[int]:
        barred = self.barred(earlier) + (() if self.may_name_self else (seat,))
        return [other for other in living if other not in barred]

    def remembered(self, earlier: Picks, tonight: Picks) -> Picks:
        """The picks in force from tonight."""
        return tonight

    def shields(self, worlds: Worlds, picks: Picks) -> Mapping[int, Cohorts]:
        """At dusk: the cohorts in which each seat is safe from tonight's kill."""
        return {}

    def act(self, tonight: Tonight, picks: Picks) -> None:
        """After the kills, and before the cascade."""

    def follow(self, worlds: Worlds, picks: Picks) -> Worlds:
        """After any death, in any world."""
        return worlds

    def on_flip(self, worlds: Worlds, seat: int, picks: Picks) -> Worlds:
        """When `seat` has flipped as this role, unless by their own modkill."""
        return worlds

    def bot_choice(self, view: SeatView, choice: Choice, made: Choices, rng: Random) -> int:
        """Answer one question. `made` holds the bot's other answers so far."""
        return rng.choice(choice["options"])


def found_to_be(side: str, view: SeatView, choice: Choice) -> list[int]:
    """The options that a bot's own latest results put on this side."""
    results = {told["target"]: told["result"] for told in RESULT.heard(view)}
    return [seat for seat in choice["options"] if results.get(seat) == side]
