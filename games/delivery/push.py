"""Forwards two imports of the tests."""

from games.notices.delivery.push import keys, waiting

__all__ = ["keys", "waiting"]
