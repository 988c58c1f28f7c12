"""The one loop that sends what is due, and tries again what failed."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games.delivery.outgoing import Answer, Result
from games.jobs.retries import BackOff, lease
from games.reads.hold import is_held

log = logging.getLogger(__name__)

LEASE_SECONDS = 60  # longer than a request can take
_RUN_SECONDS = 4  # deadlines share the workers

Request = Callable[[], Answer]
"""The slow part of sending. It runs on a thread of its own, so it uses no database."""


class Channel(ABC):
    """A table whose rows have `due_at` and `failures`. However slow, it takes one worker."""

    name: str
    back_off: BackOff
    most_failures: int
    at_once = 1
    leaves_the_site = True  # so it waits while the site is held

    @abstractmethod
    def waiting(self) -> QuerySet[Any]:
        """In the order of sending."""

    @abstractmethod
    def prepare(self, row: Any) -> Request | Answer:
        """The answer itself, if nothing need be sent for it."""

    def settle(self, row: Any, answer: Answer) -> None:
        """After any answer but a failure."""
        row.delete()

    def give_up(self, row: Any) -> None:
        row.delete()

    def send_what_is_due(self) -> None:
        if not self._due().exists() or (self.leaves_the_site and is_held()):
            return
        with lease(self.name, LEASE_SECONDS) as is_ours:
            stop = time.monotonic() + _RUN_SECONDS
            while is_ours and time.monotonic() < stop and (rows := self._due()[: self.at_once]):
                self._send(list(rows))

    def _due(self) -> QuerySet[Any]:
        return self.waiting().filter(due_at__lte=timezone.now())

    def _send(self, rows: list[Any]) -> None:
        under_way: dict[Any, Future[Answer]] = {}
        with ThreadPoolExecutor(len(rows), self.name) as threads:
            for row in rows:
                with self._crashing_alone(row):
                    prepared = self.prepare(row)
                    if isinstance(prepared, Answer):
                        self._record(row, prepared)
                    else:
                        under_way[row] = threads.submit(prepared)
        for row, request in under_way.items():
            with self._crashing_alone(row):
                self._record(row, request.result())

    @contextmanager
    def _crashing_alone(self, row: Any) -> Iterator[None]:
        """A crash counts as that row's failure, so it holds up no other."""
        try:
            yield
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            log.exception("%s %s crashed", self.name, row.pk)
            self._record(row, Answer(Result.FAILED))

    def _record(self, row: Any, answer: Answer) -> None:
        if answer.result in (Result.FAILED, Result.REJECTED):
            log.warning("%s %s was not sent: %s", self.name, row.pk, answer.reason or "no answer")
        if answer.result != Result.FAILED:
            self.settle(row, answer)
            return
        failures = row.failures + 1
        wait = max(self.back_off.after(failures), timedelta(seconds=answer.wait))
        stored = type(row).objects.filter(pk=row.pk)
        stored.update(failures=failures, due_at=timezone.now() + wait)
        if failures >= self.most_failures:
            self.give_up(row)
