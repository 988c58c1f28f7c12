"""What the arena shows. It is given no viewer, so it can hold nothing that is only theirs."""

import json
from functools import cached_property
from math import ceil, pi, sin

from django.db.models import Max

from engine.fields import Json
from games.models import Seat
from games.reads.loaded import LoadedGame
from games.reads.tallies import tally_of

_SIZES = {"few": 8, "some": 14, "many": 20, "packed": 32}
_BENDS = 4  # arena.css has a class for each


class Arena:
    def __init__(self, loaded: LoadedGame) -> None:
        self.loaded = loaded

    @property
    def size(self) -> str:
        game = self.loaded.game
        players = len(self.loaded.seats) if game.is_gathering else game.size
        return next((key for key, most in _SIZES.items() if players <= most), "crowd")

    @property
    def is_daylight(self) -> bool:
        phase = self.loaded.phase
        return self.loaded.is_day and phase is not None and not phase.in_twilight

    @property
    def is_played_aloud(self) -> bool:
        """The votes or the points are entered all at once afterwards, so there are none to show."""
        phase = self.loaded.phase
        if not self.loaded.game.kind.is_passed_round or phase is None or not phase.is_open:
            return False
        return phase.is_day or phase.choices_public

    @property
    def sides(self) -> list[list[Json]]:
        """The seats in two facing arcs, which leaves each name a line of its own."""
        seats = list(self.loaded.seats.values())
        half = ceil(len(seats) / 2)
        return [_arc(seats[:half]), _arc(seats[half:])]

    @property
    def tally(self) -> str:
        return json.dumps(tally_of(self.loaded))

    @cached_property
    def news(self) -> dict[str, Json]:
        """The data of the variant's latest announcement of each kind."""
        prefix = f"{self.loaded.variant.key}/"
        posts = self.loaded.game.posts.filter(topic__startswith=prefix)
        latest = posts.order_by().values("topic").annotate(last=Max("number")).values("last")
        found = posts.filter(number__in=latest).values_list("topic", "data")
        return {topic.removeprefix(prefix): data for topic, data in found}


def _arc(seats: list[Seat]) -> list[Json]:
    """The further a seat is from the middle of its arc, the more it bends inwards."""
    return [
        {"seat": seat, "bend": round(_BENDS * (1 - sin(pi * (place + 0.5) / len(seats))))}
        for place, seat in enumerate(seats)
    ]
