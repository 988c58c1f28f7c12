"""Knowing that the database's disk is full. jobs/outages.py finds out when it no longer is."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop
from psycopg.errors import DiskFull

from games.models import Pulse

log = logging.getLogger(__name__)

PROBLEM = gettext_noop(
    "The server's disk is full, so nothing can be saved. Please tell whoever runs it."
    " No deadline passes meanwhile, and games get the time back."
)
_PART = "full disk"
# SQLite reports a quota or a limit on a file's size as a write that failed.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)

seen_full = threading.Event()
"""What this process has met, which costs no query to ask."""


def is_the_cause(error: BaseException | None) -> bool:
    """The whole chain is read, as undoing the failed write can raise an error of its own."""
    while error is not None:
        if isinstance(error, DiskFull) or getattr(error, "sqlite_errorcode", None) in _NO_ROOM:
            return True
        error = error.__cause__ or error.__context__
    return False


def note_full() -> None:
    """Leaves a mark that needs no new space, for other processes and for the next start."""
    if not seen_full.is_set():
        log.error("the database's disk is full: nothing is saved, and timers wait, until it isn't")
    seen_full.set()
    with suppress(DatabaseError, OSError):
        if _is_embedded():
            _mark().touch(0o600)
        else:
            Pulse.objects.get_or_create(part=_PART, defaults={"seen_at": timezone.now()})


def is_full() -> bool:
    if _is_embedded():
        return seen_full.is_set() or _mark().exists()
    return Pulse.objects.filter(part=_PART).exists()


def note_room() -> None:
    """It counts only if the transaction around it commits."""
    Pulse.objects.filter(part=_PART).delete()
    transaction.on_commit(_forget)


def _forget() -> None:
    _mark().unlink(missing_ok=True)
    log.warning("the database's disk has room again")


@contextmanager
def if_there_is_room() -> Iterator[None]:
    """For a write that a reader can do without. Inside a transaction, it fails as any other."""
    try:
        yield
    except DatabaseError as error:
        if connection.in_atomic_block or not is_the_cause(error):
            raise
        note_full()


def _is_embedded() -> bool:
    return connection.vendor == "sqlite"


def _mark() -> Path:
    return Path(settings.DATA_DIR) / "disk-was-full"
