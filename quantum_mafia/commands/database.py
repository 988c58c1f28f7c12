"""Getting Django and its database ready for a command."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection, connections
from filelock import FileLock, Timeout

from quantum_mafia import environment
from quantum_mafia.cli import Failure

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x514D
_OLDEST_SQLITE = (3, 35)  # rate limits are counted with RETURNING


def set_up_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Failure(str(error), status=2) from None


def migrate() -> None:
    set_up_django()
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Failure(
            f"this Python has SQLite {sqlite3.sqlite_version}, and the site needs 3.35 or later."
            " Use a newer Python, or PostgreSQL with DATABASE_URL"
        )
    try:
        with _migration_lock():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise Failure(f"the database can't be used: {' '.join(str(error).split())}") from None
    finally:
        connections.close_all()


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Several web containers may start at once, and so may `serve` and `demo`."""
    if connection.vendor == "sqlite":
        with _folder_lock("migration.lock", seconds=600):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
        cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])


def only_server() -> AbstractContextManager[object]:
    """Two embedded servers would share their games, and not hear each other's posts."""
    return no_embedded_server() if connection.vendor == "sqlite" else nullcontext()


def no_embedded_server() -> AbstractContextManager[object]:
    return _folder_lock("server.lock", seconds=0)


def _folder_lock(name: str, seconds: float) -> AbstractContextManager[object]:
    """The system lets go of it when the process ends, so a crash leaves nothing to clear up."""
    try:
        return FileLock(settings.DATA_DIR / name, mode=0o600).acquire(timeout=seconds)
    except Timeout:
        raise Failure(
            f"another server is using {settings.DATA_DIR}."
            " Stop it, or choose another folder with QUANTUM_MAFIA_DATA"
        ) from None
    except OSError as error:
        raise Failure(f"can't keep data in {settings.DATA_DIR}: {error.strerror}") from None


def fit_pools() -> None:
    """Keep the web processes within PostgreSQL's connections, less a fifth for the workers."""
    if connection.vendor != "postgresql":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        room = cursor.fetchone()[0] * 4 // 5
    connection.close()
    connection.close_pool()  # type: ignore[attr-defined]
    processes = settings.WEB_PROCESSES
    pool = connection.settings_dict["OPTIONS"]["pool"]
    if not environment.text("DATABASE_POOL"):
        pool["max_size"] = max(2, min(pool["max_size"], room // processes))
        os.environ["DATABASE_POOL"] = str(pool["max_size"])  # each web process reads it afresh
    if processes * pool["max_size"] > room:
        # Only a warning, as a pooler in between can make it safe.
        log.warning(
            "the web processes may open %d connections, and PostgreSQL has room for %d."
            " Lower WEB_PROCESSES or DATABASE_POOL, or raise max_connections",
            processes * pool["max_size"],
            room,
        )
