import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.db import connection

from quantum_mafia.cli import Failure
from quantum_mafia.commands.database import migrate, no_embedded_server, set_up_django
from quantum_mafia.commands.go_live import say_if_held


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Stop the embedded server first, and set DATABASE_URL to the new database."


def run(arguments: Namespace) -> None:
    set_up_django()
    if connection.vendor != "postgresql":
        raise Failure("set DATABASE_URL to the PostgreSQL database that the site should move to")
    from games.reads.hold import moved_mark
    from quantum_mafia import backups

    with no_embedded_server(), tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        file = Path(folder) / "site.backup"
        command = [sys.executable, "-m", "quantum_mafia", "backup", str(file)]
        embedded = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
        if subprocess.run(command, env=embedded, stdout=subprocess.DEVNULL).returncode:
            raise Failure(f"the embedded site in {settings.DATA_DIR} could not be read")
        migrate()
        print(backups.restore(file), "The embedded database is left as it was, and is held.")
        moved_mark().touch(0o600)
    say_if_held()
