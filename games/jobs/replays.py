"""Building a replay in a process of its own, which is stopped when it takes too much."""

import json
import os
import subprocess
import sys
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZipFile

import psutil
from django.db import transaction

from games.jobs.replay_parts import TOO_LONG, pack
from games.jobs.retries import lease
from games.models import ReplayPart, StoredReplay
from games.reads.replays import let_go_of_the_database

_MEGABYTE = 1_000_000
_LOOK_EVERY_SECONDS = 0.02


@dataclass(frozen=True)
class Budget:
    events: int | None
    processor_seconds: float  # not the clock's, so that a busy machine gives the same answer
    memory: int
    stored: int

    @property
    def seconds(self) -> float:
        """By the clock. To run out of these says nothing of the record."""
        return 30 + 4 * self.processor_seconds


FOR_AN_UPLOAD = Budget(500, 20, memory=300 * _MEGABYTE, stored=20 * _MEGABYTE)
FOR_A_GAME = Budget(None, 60, memory=1500 * _MEGABYTE, stored=200 * _MEGABYTE)


def build(key: str) -> None:
    """One game and one upload at a time: deadlines share the workers, and uploads delay no game."""
    unbuilt = StoredReplay.objects.filter(key=key, is_built=False)
    is_upload = unbuilt.values_list("is_upload", flat=True).first()
    if is_upload is None:
        return
    budget = FOR_AN_UPLOAD if is_upload else FOR_A_GAME
    with lease("upload's replay" if is_upload else "game's replay", budget.seconds + 10) as is_ours:
        stored = unbuilt.first() if is_ours else None
        if stored is None:
            return
        let_go_of_the_database()
        try:
            parts = work_out(zlib.decompress(stored.packed_record), budget)
            with transaction.atomic():
                if unbuilt.update(is_built=True, packed_record=b""):
                    rows = (ReplayPart(replay=stored, name=n, packed=p) for n, p in parts.items())
                    ReplayPart.objects.bulk_create(rows, batch_size=20)
        except Exception:
            unbuilt.delete()  # so that whoever waits is told, and the next to ask tries again
            raise


def work_out(raw: bytes, budget: Budget) -> dict[str, bytes]:
    command = [sys.executable, "-m", "games.jobs.replay_parts", json.dumps(budget.events)]
    with TemporaryFile() as record, TemporaryFile() as output:
        record.write(raw)
        record.seek(0)
        with subprocess.Popen(command, stdin=record, stdout=output) as process:
            try:
                kept_to_it = _keeps_to(budget, process, output)
            finally:
                process.kill()
        if not kept_to_it:
            return {"problem": pack(TOO_LONG)}
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        with ZipFile(output) as parts:
            return {name: parts.read(name) for name in parts.namelist()}


def _keeps_to(budget: Budget, process: subprocess.Popen[bytes], output: IO[bytes]) -> bool:
    """Watched from outside, as the system's own limits differ on Linux, macOS and Windows."""
    stop = time.monotonic() + budget.seconds
    while process.poll() is None:
        if time.monotonic() > stop:
            raise subprocess.TimeoutExpired(process.args, budget.seconds)
        with suppress(psutil.NoSuchProcess):
            watched = psutil.Process(process.pid)
            if sys.platform == "win32":  # where a virtual environment's Python is a launcher
                watched = next(iter(watched.children()), watched)
            times = watched.cpu_times()
            if times.user + times.system > budget.processor_seconds:
                return False
            if watched.memory_info().rss > budget.memory:
                return False
        time.sleep(_LOOK_EVERY_SECONDS)
    return os.fstat(output.fileno()).st_size <= budget.stored
