"""A copy of a site is held until its operator says that it is the live one.

It can be read and tried, but no timer runs and nothing is sent. The marks are rows of `Pulse`,
which the oldest backup has, so that a restore sets them in the transaction that loads the games.
"""

from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection

from games.models import Pulse


def held_since() -> datetime | None:
    """The moment at which this copy parted from the live site."""
    if has_moved():
        return datetime.fromtimestamp(moved_mark().stat().st_mtime, UTC)
    return Pulse.last(Pulse.HELD)


def is_held() -> bool:
    return held_since() is not None


def has_moved() -> bool:
    return connection.vendor == "sqlite" and moved_mark().exists()


def moved_mark() -> Path:
    """It holds the embedded database that a move leaves behind, and doesn't change that file."""
    return Path(settings.DATA_DIR) / "moved-to-postgres"
