"""The kinds of puzzle: one for each day of the week, and those that teach the board."""

from dataclasses import dataclass
from typing import Literal

from engine.fields import Json
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP
from engine.superposition.setup import NAMED, SHUFFLED
from engine.words import pgettext

NAMES = ("Ada", "Bo", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")


@dataclass(frozen=True)
class Level:
    grade: Literal["easy", "medium", "hard"]
    players: int
    lie_keys: tuple[str, ...]  # the questions that the lie may answer
    scoreboard: str = NAMED
    mafia: int = 1
    cops: int = 1
    nights: int = 1  # between two, a townie is voted out
    # Whether someone honest names the liar's target too, so that a wrong row isn't yet the answer.
    has_cover: bool = True

    @property
    def grade_title(self) -> str:
        return {
            "easy": pgettext("puzzle", "easy"),
            "medium": pgettext("puzzle", "medium"),
            "hard": pgettext("puzzle", "hard"),
        }[self.grade]

    @property
    def is_named(self) -> bool:
        return self.scoreboard == NAMED

    @property
    def is_by_sums(self) -> bool:
        """Whether each chance of being dead is a sum of figures on the scoreboard."""
        return self.mafia == self.nights == 1 and self.is_named and self.lie_keys == (KILL,)

    @property
    def header(self) -> Json:
        """A record's, without the seed."""
        first_night_kills = self.nights == 1 and KILL in self.lie_keys
        return {
            "players": list(NAMES[: self.players]),
            "mafia": self.mafia,
            "cops": self.cops,
            "house_rules": {"scoreboard": self.scoreboard, "first_night_kills": first_night_kills},
        }


# From Monday.
WEEK = (
    Level("easy", 5, (KILL,)),
    Level("easy", 7, (KILL,)),
    Level("medium", 6, (COP,)),
    Level("medium", 6, (KILL,), SHUFFLED),
    Level("medium", 7, (KILL, COP), SHUFFLED),
    Level("hard", 7, (KILL, COP), SHUFFLED, nights=2),
    # With two mafia, a false investigation moves every row a little, and leaves nothing to go on.
    Level("hard", 8, (KILL,), SHUFFLED, mafia=2, nights=2),
)

# In order. A page finds each step's words by its key.
LADDER = {
    "claims": Level("easy", 4, (KILL,), cops=0, has_cover=False),
    "sums": Level("easy", 5, (KILL,)),
    "board": Level("medium", 5, (COP,)),
    "shuffled": Level("medium", 5, (KILL,), SHUFFLED),
    "suspects": Level("hard", 7, (KILL, COP), SHUFFLED, mafia=2, nights=2),
}
