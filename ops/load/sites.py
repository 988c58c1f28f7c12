"""The site, on the embedded server or on the full stack."""

import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import httpx
import psutil

from engine.fields import Json
from ops.stack import Stack, free_port, wait_until

OPENING = 1  # the index of Night 0, or of Appointing in Gods
DAY_1 = 2
NIGHT_1 = 3

_HERE = Path(__file__).parent
_ROOT = _HERE.parents[1]
_LIMIT_SCALE = "100"  # everyone here shares one address
_WITH_DJANGO = (
    "import django, runpy, sys; django.setup(); runpy.run_path(sys.argv[1], None, '__main__')"
)


@dataclass(frozen=True)
class Order:
    """A game to be made: the arguments of `seeding.new_game`."""

    key: str
    size: int = 12
    phase: int = DAY_1
    waiting: int = 0


@dataclass
class Site:
    url: str
    settings: dict[str, str]
    pids: list[int]
    stack: Stack | None = None

    def rows(self, query: str) -> list[Any]:
        if self.stack:
            with self.stack.connect() as postgres:
                return postgres.execute(query).fetchall()
        file = Path(self.settings["QUANTUM_MAFIA_DATA"], "games.sqlite3")
        with closing(sqlite3.connect(file)) as sqlite:
            return sqlite.execute(query).fetchall()

    def seed(self, orders: list[Order]) -> list[Json]:
        printed = subprocess.check_output(
            [sys.executable, "-c", _WITH_DJANGO, _HERE / "seeding.py"],
            cwd=_ROOT,
            env=os.environ | self.settings | {"QUANTUM_MAFIA_WORKER": "1"},
            input=json.dumps([asdict(order) for order in orders]),
            text=True,
        )
        return list(json.loads(printed))

    def processor_seconds(self) -> float:
        """Of all its processes so far, with those that have ended."""
        total = 0.0
        for parent in map(psutil.Process, self.pids):
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    used = process.cpu_times()
                    total += used.user + used.system + used.children_user + used.children_system
        return total

    def queries(self) -> int:
        """So far. Only the embedded server counts them."""
        return Path(self.settings["QUERY_TALLY"]).stat().st_size


@contextmanager
def embedded() -> Iterator[Site]:
    with TemporaryDirectory() as folder:
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        settings = {
            "LIMIT_SCALE": _LIMIT_SCALE,
            "PYTHONPATH": str(_ROOT),
            "DJANGO_SETTINGS_MODULE": "quantum_mafia.settings",
            "QUANTUM_MAFIA_DATA": folder,
            "QUERY_TALLY": f"{folder}/queries",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "EMAIL_URL": "",
            "SITE_URL": url,
            "PORT": str(port),
        }
        command = [sys.executable, str(_HERE / "metered.py")]
        environment = os.environ | settings
        subprocess.run([*command, "prepare"], env=environment, check=True)
        server = subprocess.Popen([*command, "serve"], env=environment, stdout=subprocess.DEVNULL)
        try:
            wait_until(lambda: httpx.get(f"{url}/healthz", trust_env=False).is_success, "serve")
            yield Site(url, settings, [server.pid])
        finally:
            server.kill()
            server.wait()


@contextmanager
def full_stack() -> Iterator[tuple[Site, Stack]]:
    with Stack(PYTHONPATH=str(_ROOT), LIMIT_SCALE=_LIMIT_SCALE) as stack:
        pids = [process.pid for process in stack.processes.values()]
        yield Site(stack.url, stack.settings, pids, stack), stack
