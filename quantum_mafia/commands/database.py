"""Getting Django and its database ready for a command."""

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection, connections

from quantum_mafia.cli import Failure

_MIGRATION_LOCK = 0x514D


def set_up_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Failure(str(error), status=2) from None


def migrate() -> None:
    set_up_django()
    try:
        with connection.cursor() as cursor:
            # Several web containers may start at once.
            shared = connection.vendor == "postgresql"
            if shared:
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            call_command("migrate", interactive=False, verbosity=0)
            if shared:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])
    except DatabaseError as error:
        raise Failure(f"the database can't be used: {' '.join(str(error).split())}") from None
    finally:
        connections.close_all()
