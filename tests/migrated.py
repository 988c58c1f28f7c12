"""A new site's SQLite database. Migrating takes seconds, so tests share copies of one."""

import hashlib
import os
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parent.parent
_KEPT = ROOT / ".venv" / "test-databases"


def copy_to(path):
    path.parent.mkdir(mode=0o700, exist_ok=True)
    shutil.copy(_template(), path)
    with closing(sqlite3.connect(path)) as database, database:
        # The migrations give each site keys of its own.
        database.execute("UPDATE games_site SET key = ?", [secrets.token_hex(8)])
        database.execute("UPDATE games_lastingkey SET key = ?", [secrets.token_hex(32)])


def _template():
    _KEPT.mkdir(parents=True, exist_ok=True)
    template = _KEPT / f"{_digest()}.sqlite3"
    with FileLock(template.with_suffix(".lock")):
        if not template.exists():
            with tempfile.TemporaryDirectory(dir=_KEPT) as folder:
                _migrate(folder).replace(template)
    return template


def _digest():
    digest = hashlib.sha256(f"{version('django')} {version('django-axes')}".encode())
    for migration in sorted(ROOT.glob("games/migrations/*.py")):
        digest.update(migration.name.encode() + migration.read_bytes())
    return digest.hexdigest()[:16]


def _migrate(folder):
    environment = os.environ | {
        "QUANTUM_MAFIA_DATA": folder,
        "DATABASE_URL": "",
        "REDIS_URL": "",
        "DJANGO_SETTINGS_MODULE": "quantum_mafia.settings",
    }
    command = [sys.executable, "-m", "quantum_mafia", "prepare"]
    subprocess.run(command, env=environment, cwd=ROOT, check=True)
    return Path(folder) / "games.sqlite3"
