"""Celery tasks. Each reads what is due from the database, so running one twice does no harm."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from django.utils import timezone

from games import disk
from games.accounts import leaving
from games.actions.play import bots
from games.actions.play.prepared_moves import NotWorkedOut, PreparedMoves
from games.actions.play.timers import run_due_timers
from games.actions.update import GameUpdate, updating
from games.claims.jobs import judging
from games.jobs import outages, replays, sweeps
from games.jobs.retries import BackOff
from games.locks import transactions
from games.models import Game
from games.queue import app
from games.reads.loaded import LoadedGame

log = logging.getLogger(__name__)
_AFTER_A_CRASH = BackOff(10, longest=3600)
BOT_TURNS_AT_A_TIME = 20  # the rest wait for the next sweep, so other games get the worker too


@app.task
def run_timers(game_id: int) -> None:
    try:
        if not _run_due_timers(game_id):
            _run_bots(game_id)  # apart, so that a bot's fault can't undo a resolved night
    except (Game.DoesNotExist, _SiteIsDown):
        return
    except Exception as error:
        if disk.is_the_cause(error):
            disk.note_full()
        elif isinstance(error, OperationalError | InterfaceError):
            log.warning("the database is away, so game %s waits for a sweep", game_id)
        else:
            log.exception("game %s crashed, and is set aside for a while", game_id)
            _set_aside(game_id)


class _SiteIsDown(Exception):
    """Undoes the update."""


@contextmanager
def _updating_a_live_site(game_id: int) -> Iterator[GameUpdate]:
    with updating(game_id) as update:
        # Only once the update has read the clock, as a laptop can fall asleep at any line.
        if outages.site_is_down():
            raise _SiteIsDown
        yield update


def _run_due_timers(game_id: int) -> bool:
    """Returns whether that was all there was to do."""
    prepared = PreparedMoves()

    def attempt() -> bool:
        prepared.rewind()
        with _updating_a_live_site(game_id) as update:
            run_due_timers(update, prepared)
            if not bots.bots_due(update, update.now):
                _let_go(update.game)
        return not bots.bots_due(update, update.now)  # ending the update may have woken one

    while True:
        try:
            return transactions.write(attempt)
        except NotWorkedOut as missing:
            # Claimed, or the sweep would set a second worker to the same night.
            Game.objects.filter(pk=game_id).update(claimed_until=timezone.now() + sweeps.CLAIM)
            missing.work()


def _run_bots(game_id: int) -> None:
    """Each thinks with no lock held, and then has a short update of its own."""
    for turns_left in reversed(range(BOT_TURNS_AT_A_TIME)):
        turn = bots.next_turn(LoadedGame(Game.objects.get(pk=game_id)), timezone.now())
        with _updating_a_live_site(game_id) as update:
            if turn:
                bots.take_turn(update, turn)
            if not (turns_left and bots.bots_due(update, update.now)):
                _let_go(update.game)
                return


def _let_go(game: Game) -> None:
    game.claimed_until = None
    game.failures = 0


def _set_aside(game_id: int) -> None:
    games = Game.objects.filter(pk=game_id)
    for failures in games.values_list("failures", flat=True):
        wait = _AFTER_A_CRASH.after(failures + 1)
        games.update(failures=failures + 1, claimed_until=timezone.now() + wait)


@app.task
def finish_departure(user_id: int) -> None:
    for user in leaving.departing().filter(pk=user_id):
        leaving.finish_departure(user)


@app.task
def send_mail() -> None:
    sweeps.sweep_mail()


@app.task
def build_replay(key: str) -> None:
    replays.build(key)


@app.task
def judge_claims(replay_key: str) -> None:
    judging.judge(replay_key)
