"""Celery tasks. Each takes an id and reads what is due, so running one twice does no harm."""

import logging
from datetime import timedelta
from smtplib import SMTPException
from typing import Any

from django.db import InterfaceError, OperationalError
from django.utils import timezone
from kombu.exceptions import OperationalError as BrokerError
from redis import RedisError

from games import estimates, outages
from games.actions.bots import run_bots
from games.actions.change import changing
from games.actions.timers import run_due_timers
from games.models import Game, Mail
from games.notifications import email_for, wants_email
from quantum_mafia.celery import app

log = logging.getLogger(__name__)
_MAIL_ATTEMPTS = 8


def send(task: Any, key: int | str) -> bool:
    """Queue a task. With the broker down, leave it to a later sweep."""
    try:
        task.delay(key)
    except (BrokerError, RedisError, OSError):
        log.warning("the broker is down, so %s waits for a sweep", task.name)
        return False
    return True


@app.task
def run_timers(game_id: int) -> None:
    if outages.site_is_down():
        return
    try:
        with changing(game_id) as change:
            run_due_timers(change)
        # Apart, so that a bot's fault can't undo a resolved night.
        with changing(game_id) as change:
            run_bots(change)
            change.game.claimed_until, change.game.failures = None, 0
    except Game.DoesNotExist:
        return
    except (OperationalError, InterfaceError):
        log.warning("the database is away, so game %s waits for a sweep", game_id)
    except Exception:
        log.exception("game %s crashed, and is set aside for a while", game_id)
        _set_aside(game_id)


def _set_aside(game_id: int) -> None:
    games = Game.objects.filter(pk=game_id)
    for failures in games.values_list("failures", flat=True):
        wait = timedelta(seconds=min(10 * 2 ** min(failures, 10), 3600))
        games.update(failures=failures + 1, claimed_until=timezone.now() + wait)


@app.task
def send_mail(mail_id: int) -> None:
    # Claimed by an update, so that no lock is held while the mail server thinks.
    mail = Mail.objects.select_related("user", "game").filter(pk=mail_id).first()
    if mail is None:
        return
    retry_at = timezone.now() + timedelta(minutes=2**mail.attempts)
    mine = Mail.objects.filter(pk=mail_id, attempts=mail.attempts, due_at__lte=timezone.now())
    if not mine.update(attempts=mail.attempts + 1, due_at=retry_at):
        return
    try:
        if wants_email(mail.user, mail.kind):
            email_for(mail).send()
    except (SMTPException, OSError, ValueError) as error:
        log.warning("mail %s was not sent: %s", mail_id, type(error).__name__)
        if mail.attempts + 1 < _MAIL_ATTEMPTS:
            return
    mail.delete()


@app.task
def estimate_balance(key: str) -> None:
    estimates.compute(key)
