import os
from argparse import ArgumentParser, Namespace

from django.conf import settings

from quantum_mafia.cli import Failure
from quantum_mafia.commands.database import set_up_django


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--processes", type=int, default=4, help="tasks at once (default: 4)")


def run(arguments: Namespace) -> None:
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    name = f"worker-{os.getpid()}@%h"
    run_celery("worker", f"--concurrency={arguments.processes}", f"--hostname={name}", *alone)


def run_celery(*arguments: str) -> None:
    os.environ["QUANTUM_MAFIA_WORKER"] = "1"
    set_up_django()
    if not settings.PRODUCTION:
        raise Failure("this needs DATABASE_URL and REDIS_URL. Without them, `serve` does it all")
    from quantum_mafia.celery import app

    app.start(["--quiet", *arguments])
