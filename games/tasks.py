"""Celery tasks. Each reads what is due from the database, so running one twice does no harm."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import chain
from smtplib import SMTPException
from typing import Any

from django.core.mail import EmailMessage
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games import disk
from games.accounts.confirmations import confirmation_email
from games.accounts.resets import reset_email
from games.actions.play.bots import run_bots
from games.actions.play.prepared_moves import NotWorkedOut, PreparedMoves
from games.actions.play.timers import run_due_timers
from games.actions.update import GameUpdate, updating
from games.delivery.notifications import email_for, wants_email
from games.delivery.push import sending
from games.jobs import estimates, outages, replays, sweeps, webhooks
from games.models import Game, Mail
from games.models.site import ConfirmationMail, ResetMail
from games.queue import app
from games.reads.hold import is_held

log = logging.getLogger(__name__)
_MAIL_ATTEMPTS = 8
_MAIL_SECONDS = 4


@app.task
def run_timers(game_id: int) -> None:
    try:
        _run_due_timers(game_id)
        # Apart, so that a bot's fault can't undo a resolved night.
        with _updating_a_live_site(game_id) as update:
            run_bots(update)
            update.game.claimed_until = None
            update.game.failures = 0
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


def _run_due_timers(game_id: int) -> None:
    prepared = PreparedMoves()
    while True:
        try:
            with _updating_a_live_site(game_id) as update:
                run_due_timers(update, prepared)
        except NotWorkedOut as missing:
            # Claimed, or the sweep would set a second worker to the same night.
            Game.objects.filter(pk=game_id).update(claimed_until=timezone.now() + sweeps.CLAIM)
            missing.work()
            prepared.rewind()
        else:
            return


def _set_aside(game_id: int) -> None:
    games = Game.objects.filter(pk=game_id)
    for failures in games.values_list("failures", flat=True):
        wait = timedelta(seconds=min(10 * 2 ** min(failures, 10), 3600))
        games.update(failures=failures + 1, claimed_until=timezone.now() + wait)


@app.task
def send_mail() -> None:
    """A few seconds' worth, up to the first failure: deadlines share these workers."""
    if is_held():
        return
    stop = time.monotonic() + _MAIL_SECONDS
    # Notices last, as someone is waiting for each of the others.
    awaited = chain(_due(ResetMail.objects.all()), _due(ConfirmationMail.objects.all()))
    for mail in chain(awaited, _due(Mail.objects.select_related("game"))):
        if not _try_to_send(mail) or time.monotonic() > stop:
            return


def _due(mails: QuerySet[Any]) -> QuerySet[Any]:
    return mails.filter(due_at__lte=timezone.now()).select_related("user").order_by("due_at")[:200]


def _try_to_send(mail: Mail | ResetMail | ConfirmationMail) -> bool:
    """False if it failed, and will be tried again."""
    stored = type(mail).objects.filter(pk=mail.pk)
    retry_at = timezone.now() + timedelta(minutes=2**mail.attempts)
    # Claimed by an update, so that no lock is held while the mail server thinks.
    if not stored.filter(due_at=mail.due_at).update(attempts=mail.attempts + 1, due_at=retry_at):
        return True
    try:
        if email := _email(mail):
            email.send()
    except (SMTPException, OSError, ValueError) as error:
        log.warning(
            "%s %s was not sent: %s", mail._meta.verbose_name, mail.pk, type(error).__name__
        )
        if mail.attempts + 1 < _MAIL_ATTEMPTS:
            return False
    stored.delete()
    return True


def _email(mail: Mail | ResetMail | ConfirmationMail) -> EmailMessage | None:
    if isinstance(mail, ResetMail):
        return reset_email(mail)
    if isinstance(mail, ConfirmationMail):
        return confirmation_email(mail)
    return email_for(mail) if wants_email(mail.user, mail.kind) else None


@app.task
def estimate_balance(key: str) -> None:
    estimates.compute(key)


@app.task
def build_replay(key: str) -> None:
    replays.build(key)


@app.task
def send_pushes() -> None:
    if not is_held():
        sending.send_due()


@app.task
def send_to_discord() -> None:
    if not is_held():
        webhooks.send_what_is_due()
