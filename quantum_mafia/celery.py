import os
from typing import Any

from celery import Celery
from celery.signals import setup_logging, task_prerun
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quantum_mafia.settings")

app = Celery("quantum_mafia")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.imports = ["games.tasks", "games.beat"]


@setup_logging.connect
def _keep_djangos_logging(**_: Any) -> None:
    """Celery leaves logging alone once this signal has a receiver."""


@task_prerun.connect
def _check_connection(task: Any, **_: Any) -> None:
    """A worker keeps its connection between tasks, and PostgreSQL may have restarted."""
    if not task.request.is_eager:
        close_old_connections()
