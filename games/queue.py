"""The Celery application. Tasks are asked for by name, as they are made of the code that asks."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Any

from celery import Celery
from celery.signals import setup_logging, task_prerun
from django.db import close_old_connections, transaction
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from games.languages import ENGLISH, worded

log = logging.getLogger(__name__)

app = Celery("quantum_mafia")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.imports = ["games.tasks", "games.jobs.beat"]

stand_ins: dict[str, Callable[..., None]] = {}
"""By task: what takes it in place of Celery, while the embedded server runs."""


def send(task: str, *keys: int | str) -> bool:
    """Queue one of `games.tasks`. With the broker down, leave it to a later sweep."""
    # A task that runs here and now must do as it would in a worker, which has no reader.
    with worded(ENGLISH):
        return _send(task, *keys)


def _send(task: str, *keys: int | str) -> bool:
    if stand_in := stand_ins.get(task):
        stand_in(*keys)
        return True
    try:
        app.tasks[f"games.tasks.{task}"].delay(*keys)
    except (BrokerError, RedisError, OSError):
        log.warning("the broker is down, so games.tasks.%s waits for a sweep", task)
        return False
    return True


def send_after_commit(task: str, *keys: int | str) -> None:
    transaction.on_commit(partial(send, task, *keys))


@setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""


@task_prerun.connect
def _check_connection(task: Any, **_: Any) -> None:
    """A worker keeps its connection between tasks, and PostgreSQL may have restarted."""
    if not task.request.is_eager:
        close_old_connections()
