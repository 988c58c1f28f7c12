"""Channels' in-memory layer, such that a frame costs no more on a site with many sockets."""

import math
from time import monotonic

from channels.layers import InMemoryChannelLayer

_TIDY_EVERY_SECONDS = 1


class MemoryLayer(InMemoryChannelLayer):
    """The library looks through every socket of the site each time that one of them is woken."""

    _tidied_at = -math.inf

    def _clean_expired(self) -> None:
        if monotonic() - self._tidied_at >= _TIDY_EVERY_SECONDS:
            self._tidied_at = monotonic()
            super()._clean_expired()
