"""Keeping the data folder from the machine's other users. It holds every seed and sign-in."""

import stat
from contextlib import suppress
from pathlib import Path

OWN_FILES = (
    "games.sqlite3",
    "games.sqlite3-*",
    "secret-key*",
    "database-password*",
    "migration.lock",
    "server.lock",
    "disk-was-full",
    "moved-to-postgres",
)


def make_private(folder: Path) -> None:
    """Whoever made the folder or copied files into it may have left them open to all."""
    for path in [folder, *(path for name in OWN_FILES for path in folder.glob(name))]:
        # Some disks have no modes, and a volume may belong to another user.
        with suppress(OSError):
            mode = path.stat().st_mode
            # A sticky folder, such as /tmp, is everyone's on purpose.
            if mode & 0o077 and not mode & stat.S_ISVTX:
                path.chmod(mode & 0o700)


def database_in(folder: Path) -> Path:
    """SQLite would make it for everyone to read. Its log and index take its mode."""
    path = folder / "games.sqlite3"
    with suppress(OSError):  # it exists, or SQLite will say what is wrong
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600, exist_ok=False)
    return path
