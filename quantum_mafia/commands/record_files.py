"""Record files, as the commands that take them read them."""

import io
import sys

from engine import RecordError, parse_record
from engine.fields import Json
from engine.records import MAX_RECORD_BYTES

INVALID = 2


def read_record(path: str) -> Json:
    """Read a file, or standard input for "-", but never more than the limit."""
    try:
        with open(sys.stdin.fileno() if path == "-" else path, "rb") as file:
            return parse_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise RecordError(f"can't be read: {error.strerror}") from None


def report(path: str, error: RecordError) -> None:
    print(f"{path if path.isprintable() else repr(path)}: {error}", file=sys.stderr)


def show(line: str) -> None:
    """Print a line that holds players' names, which must not steer or break the terminal."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line))
