"""One transaction for all that a request writes, which begins only at its first write.

Until then the request reads, parses and hashes with no lock. If the block that began the
transaction is undone, as by a refusal, the lock is given up again.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from django.db import connection, transaction

from games.locks.readers import NotReadYet, readings_made

R = TypeVar("R")

_WRITES = ("SAVEPOINT", "INSERT", "UPDATE", "DELETE")


class RequestTransaction:
    """To Django it is an atomic block throughout. The database hears of it late."""

    def __init__(self, seal: Callable[[], None]) -> None:
        self.seal = seal  # the last write, if it is ended before its request is
        self._is_outermost = not connection.in_atomic_block
        self.has_begun = not self._is_outermost
        self.has_ended = False
        self._begin = ""  # SQLite's, which takes the lock. PostgreSQL's driver sends its own.
        self._first_savepoint = ""
        self._blocks = ExitStack()

    def __enter__(self) -> "RequestTransaction":
        _current.set(self)
        self._blocks.callback(self._note_end)
        # The first of the wrappers, as SQLite's queue for the lock is one too.
        connection.execute_wrappers.insert(0, self._execute)
        self._blocks.callback(connection.execute_wrappers.remove, self._execute)
        try:
            self._blocks.enter_context(transaction.atomic())
        except BaseException:
            self._blocks.close()
            raise
        transaction.on_commit(self._note_end)
        return self

    def __exit__(self, *error: Any) -> None:
        self._blocks.__exit__(*error)

    def end(self) -> None:
        with self._blocks:  # which rolls back, if the seal raises
            self.seal()

    def commit_so_far(self) -> None:
        if self._is_outermost:
            connection._commit()  # type: ignore[attr-defined]
            self._start_afresh()

    def _start_afresh(self) -> None:
        self.has_begun = False
        self._first_savepoint = ""

    def _note_end(self) -> None:
        """Before the other callbacks, whose transactions are their own."""
        self.has_ended = True
        _current.set(None)

    def _execute(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if self.has_ended:
            return execute(sql, *rest)
        if not self.has_begun and sql.startswith("BEGIN"):
            self._begin = sql
            return None
        if not self.has_begun and sql.lstrip().startswith(_WRITES):
            self.has_begun = True
            self._send_begin()
            self._first_savepoint = sql if sql.startswith("SAVEPOINT") else ""
        elif self._first_savepoint and sql == f"ROLLBACK TO {self._first_savepoint}":
            connection._rollback()  # type: ignore[attr-defined]
            self._start_afresh()
            return None
        elif not self.has_begun and sql.startswith("RELEASE SAVEPOINT"):
            return None  # it went with the rollback
        return execute(sql, *rest)

    def _send_begin(self) -> None:
        if self._begin:
            with connection.cursor() as cursor:
                cursor.execute(self._begin)


_current: ContextVar[RequestTransaction | None] = ContextVar("transaction", default=None)


@contextmanager
def apart() -> Iterator[None]:
    """For what stands whatever the request goes on to do, such as a count of its tries."""
    current = _current.get()
    is_first_write = current is not None and not current.has_begun
    yield
    if current and is_first_write:
        current.commit_so_far()


def keep_what_is_written() -> None:
    """For a request that has failed, and has more to do. Call it outside any atomic block."""
    if current := _current.get():
        current.commit_so_far()


def end_the_writing() -> None:
    """Commit now, before an answer that is slow to build. Call it outside any atomic block."""
    current = _current.get()
    if current and current.has_begun:
        current.end()


def write(work: Callable[[], R]) -> R:
    """One atomic block, tried again after each long text that it has read. See `readers.py`."""
    if readings_made.get() is not None:  # a step of another, which is the one to be tried again
        with transaction.atomic():
            return work()
    readings: dict[object, Any] = {}
    while True:
        try:
            with transaction.atomic(), _offering(readings):
                return work()
        except NotReadYet as missing:
            readings[missing.key] = missing.read()


@contextmanager
def _offering(readings: dict[object, Any]) -> Iterator[None]:
    token = readings_made.set(readings)
    try:
        yield
    finally:
        readings_made.reset(token)
