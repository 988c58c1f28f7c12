"""The faults. Each is done only to processes that the stack started."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import httpx
import psutil
from django.db import connections
from django.utils import timezone

from games import tasks
from games.actions.update import updating
from games.models import Game, Phase
from ops.faults.checks import require
from ops.stack import APPLICATION, Stack, wait_until

# Left to itself, the pool would try after 31 s of this, and next after 63.
LONG_OUTAGE = 38
SLOWEST_RECOVERY = 10


@contextmanager
def caught_writing(stack: Stack, table: str, part: str, at_night: bool = False) -> Iterator[int]:
    """Lock a table until `part` is stuck in a write to it, halfway through its transaction.

    Gives the client port of that connection.
    """
    stuck = (
        "SELECT client_port FROM pg_stat_activity"
        " WHERE wait_event_type = 'Lock' AND application_name = %s AND query LIKE %s"
    )
    if at_night:
        # A row's xmax is the transaction or savepoint that has locked it.
        stuck += (
            " AND EXISTS (SELECT FROM games_game game JOIN games_phase phase ON game_id = game.id"
            " JOIN pg_locks held ON held.transactionid = game.xmax AND held.granted"
            " WHERE held.pid = pg_stat_activity.pid"
            " AND phase.stage <> 'closed' AND phase.kind = 'night')"
        )
    with stack.connect() as holder, stack.connect() as watcher:
        for _ in range(15):
            with holder.transaction():
                holder.execute(f"LOCK TABLE {table} IN EXCLUSIVE MODE")
                for _ in range(30):
                    time.sleep(0.1)
                    if row := watcher.execute(stuck, [part, f"INSERT%{table}%"]).fetchone():
                        yield row[0]
                        return
            time.sleep(0.2)  # let the other writes through
    raise TimeoutError(f"no {part} was seen writing to {table}")


def kill_a_worker_in_mid_night(stack: Stack) -> None:
    with caught_writing(stack, "games_move", "worker", at_night=True):
        stack.kill("worker")
    stack.start("worker")


def deliver_tasks_twice(stack: Stack) -> None:
    with caught_writing(stack, "games_move", "worker"):
        for game_id in Game.objects.filter(status="playing").values_list("pk", flat=True):
            tasks.run_timers.delay(game_id)
            tasks.run_timers.delay(game_id)


def kill_a_web_process_in_mid_vote(stack: Stack) -> None:
    with caught_writing(stack, "games_vote", "web") as port:
        children = psutil.Process(stack.processes["web"].pid).children()
        next(
            p for p in children if port in [c.laddr.port for c in p.net_connections() if c.laddr]
        ).kill()


def restart_postgres(stack: Stack) -> None:
    stack.stop("postgres")
    stack.start("postgres")
    connections.close_all()
    _wait_for_the_site(stack)


def stop_postgres_for_long(stack: Stack) -> None:
    stack.stop("postgres")
    time.sleep(LONG_OUTAGE)
    stack.start("postgres")
    began = time.monotonic()
    _wait_for_the_site(stack)
    took = time.monotonic() - began
    print(f"        the site was back {took:.1f} s after PostgreSQL")
    require(took < SLOWEST_RECOVERY, "the site stayed down after PostgreSQL was back")


def _wait_for_the_site(stack: Stack) -> None:
    """Each new connection may reach either web process."""
    with httpx.Client(base_url=stack.url, trust_env=False, headers={"Connection": "close"}) as http:
        wait_until(lambda: all(http.get("/healthz").is_success for _ in range(10)), "the site")


def stop_everything(stack: Stack, idle: Game, damaged: Game) -> None:
    """Two idle games' phases end during the stop, and one of them can't be loaded after it."""
    deadline = timezone.now() + timedelta(seconds=10)
    phases = {game: _end_the_phase_at(game, deadline) for game in (idle, damaged)}
    row = Game.objects.filter(pk=damaged.pk)
    row.update(variant_key="unknown")
    stopped_at = timezone.now()
    parts = [*APPLICATION, "beat-2"]
    stack.kill(*parts, "redis")
    stack.stop("postgres")
    wait_until(lambda: timezone.now() > deadline, "the deadline")
    stack.start("postgres", "redis")
    connections.close_all()
    owed = deadline + (timezone.now() - stopped_at)
    stack.start(*parts)
    _check_repaid(idle, phases[idle], owed)
    wait_until(row.filter(failures__gt=0).exists, "the damaged game to be set aside")
    row.update(variant_key=damaged.variant_key, claimed_until=None)
    _check_repaid(damaged, phases[damaged], owed)


def _check_repaid(game: Game, phase: Phase, owed: datetime) -> None:
    """On a busy machine, the phase may have used its time before this looks."""
    repaid = game.phases.filter(pk=phase.pk, deadline__gte=owed)
    wait_until(repaid.exists, f"the players of game {game.pk} to get their lost time back")
    _end_the_phase_at(game, timezone.now() + timedelta(days=1))


def _end_the_phase_at(game: Game, deadline: datetime) -> Phase:
    with updating(game.pk) as update:
        assert update.phase is not None
        update.phase.deadline = deadline
        update.phase.due_at = deadline
        return update.phase


FAULTS: list[Callable[[Stack], None]] = [
    kill_a_worker_in_mid_night,
    kill_a_web_process_in_mid_vote,
    deliver_tasks_twice,
    restart_postgres,
]
