"""Reading a backup's file, and writing one without harm to any other."""

import gzip
import json
import os
import shutil
import stat
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from pydantic import AwareDatetime, BaseModel

from quantum_mafia.cli import Failure
from quantum_mafia.data_folder import OWN_FILES

STANDARD_STREAM = "-"
DAMAGE = (gzip.BadGzipFile, zlib.error, EOFError, ValueError, LookupError, TypeError)


class Header(BaseModel):
    """A backup's first line. Earlier releases wrote neither `site` nor `as_of`."""

    format: int
    migration: str
    secret_key: str
    site: str | None = None
    as_of: AwareDatetime | None = None


def read(file: IO[bytes]) -> tuple[Header, Iterator[Any]]:
    """The header, and the lines after it. Either may raise one of `DAMAGE`."""
    file.seek(0)
    lines = map(json.loads, gzip.open(file, "rt", encoding="ascii"))  # noqa: SIM115
    return Header.model_validate(next(lines, None)), lines


@contextmanager
def checked(source: Path | str) -> Iterator[IO[bytes]]:
    """A private copy whose checksum is right. A pipe can't be read twice."""
    with tempfile.TemporaryFile() as copy:
        with _opened(source) as given:
            shutil.copyfileobj(given, copy)
        for _ in read(copy)[1]:
            pass
        yield copy


def _opened(source: Path | str) -> IO[bytes]:
    if source != STANDARD_STREAM:
        return open(source, "rb")
    if sys.stdin.isatty():
        raise Failure("- reads standard input. Give it the backup with < FILE")
    return open(sys.stdin.fileno(), "rb", closefd=False)


@contextmanager
def standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise Failure("- writes to standard output. Send it to a file with > FILE, or to a pipe")
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        about = os.fstat(output.fileno())
        if os.name == "posix" and stat.S_ISREG(about.st_mode) and about.st_uid == os.getuid():
            os.fchmod(output.fileno(), 0o600)  # the shell made it for everyone to read
        yield output


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Written beside its place and then moved, so that a failure can't spoil the last backup."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        draft.touch(0o600)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def is_the_sites_own(path: Path) -> bool:
    """Some of these exist only now and then, and a backup in their place would be taken for one."""
    return path.parent == settings.DATA_DIR and any(map(path.match, OWN_FILES))
