import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from django.conf import settings
from django.db import connection

from quantum_mafia import backups
from quantum_mafia.cli import Failure
from quantum_mafia.commands.database import migrate, set_up_django


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Stop the embedded server first, and set DATABASE_URL to the new database."


def run(arguments: Namespace) -> None:
    set_up_django()
    if connection.vendor != "postgresql":
        raise Failure("set DATABASE_URL to the PostgreSQL database that the site should move to")
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        file = Path(folder) / "site.backup"
        command = [sys.executable, "-m", "quantum_mafia", "backup", str(file)]
        embedded = os.environ | {"DATABASE_URL": "", "REDIS_URL": ""}
        if subprocess.run(command, env=embedded, stdout=subprocess.DEVNULL).returncode:
            raise Failure(f"the embedded site in {settings.DATA_DIR} could not be read")
        migrate()
        print(backups.restore(file), "The embedded database is left as it was.")
