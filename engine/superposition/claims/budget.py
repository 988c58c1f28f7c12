"""A search's allowance. It counts work and not time, so the same question gets the same answer."""

from engine.superposition.claims.playback import Playback

DEFAULT_BUDGET = 6000
"""In events played at a table of eight. A larger game's events cost more."""

_SMALL_TABLE = 8
_COHORTS_THAT_DOUBLE = 6000


class Budget:
    def __init__(self, playback: Playback, work: int) -> None:
        worlds = playback.start.worlds
        cost = max(worlds.players / _SMALL_TABLE, 1) * (1 + worlds.grid.size / _COHORTS_THAT_DOUBLE)
        self.events = round(work / cost)  # that may still be played
