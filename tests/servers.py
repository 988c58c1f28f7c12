"""A real `quantum-mafia serve`, on a free loopback port, with data of its own."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests import migrated

ROOT = Path(__file__).parent.parent
COMMAND = str(Path(sys.executable).with_name("quantum-mafia"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """A bound for a test that would otherwise hang, and no measure of speed."""
    stop = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < stop, "it never happened"
        time.sleep(0.1)
    return result


class Server:
    def __init__(self, folder, command=COMMAND, fresh=False, **environment):
        """A `fresh` site makes its own database, as at a user's first start."""
        self.fresh = fresh
        self.folder = Path(folder)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"
        self.environment = os.environ | {
            "PORT": str(self.port),
            "QUANTUM_MAFIA_DATA": str(self.folder / "data"),
            "DJANGO_SETTINGS_MODULE": "quantum_mafia.settings",
        }
        # Or each of the many commands that the tests run would compile the project again.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.environment |= environment

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def migrate(self):
        """Spares a new embedded site its migrations."""
        database = self.folder / "data" / "games.sqlite3"
        if not (self.fresh or self.environment.get("DATABASE_URL") or database.exists()):
            migrated.copy_to(database)

    def start(self, *arguments):
        self.migrate()
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [self.command, "serve", *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        wait_until(self.is_up, 90)
        return self

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).status_code == 200
        except httpx.TransportError:
            return False

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def run(self, *arguments, **options):
        return subprocess.run(
            [self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            **options,
        )

    def demo(self, *arguments):
        return json.loads(self.run("demo", "--json", *arguments, check=True).stdout)

    @property
    def errors(self):
        return [line for line in self.log.read_text().splitlines() if '"level": "ERROR"' in line]
