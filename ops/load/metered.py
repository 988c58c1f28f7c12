"""`quantum-mafia`, adding a byte to the file QUERY_TALLY for each query."""

import os
from collections.abc import Callable
from typing import Any

from django.db.backends.signals import connection_created

from quantum_mafia.cli import main


def _count(execute: Callable[..., Any], *query: Any) -> Any:
    os.write(tally, b".")
    return execute(*query)


def _watch(connection: Any, **_: Any) -> None:
    if _count not in connection.execute_wrappers:
        # First, because Django takes a passing wrapper off the end.
        connection.execute_wrappers.insert(0, _count)


if __name__ == "__main__":
    tally = os.open(os.environ["QUERY_TALLY"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    connection_created.connect(_watch)
    main()
