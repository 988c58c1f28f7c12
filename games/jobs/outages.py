"""Giving players back the time that an outage, a full disk or a hold took from them.

Web processes keep a pulse in the database. While it is stale nobody can play, so no timer runs.
The next pulse marks each game, and that game's next update gives the time back. A laptop's sleep
and a jump of its clock look the same. A pulse from the future makes the time given negative.
"""

import os
import threading
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import disk, models
from games.models import Game, Pulse, RoomCode
from games.reads import hold
from games.zones import DAY

SWEEP = "sweep"
_ROOM_TO_PLAY = 1_000_000  # bytes. A pulse alone fits where a vote wouldn't.
# Retries, claims and limits, which would wait for a clock that was put back to come round again.
_WAITS = (
    (models.Mail, "due_at"),
    (models.Push, "due_at"),
    (models.Webhook, "due_at"),
    (models.Estimate, "due_at"),
    (models.Usage, "until"),
    (Game, "claimed_until"),
    (Pulse, "seen_at"),
    (AccessAttempt, "attempt_time"),
)


@dataclass
class _LastPulse:
    """What this process found then, which costs no query to ask."""

    at: datetime | None = None
    was_held: bool = False
    restored_at: datetime | None = None


last_pulse = _LastPulse()
_pulse_missed = threading.Event()
_one_at_a_time = threading.Lock()  # SQLite's mark of a full disk outlasts the commit by a moment


def pulse_seconds() -> float:
    return min(float(settings.OUTAGE_SECONDS) / 5, 5) or 5


def site_is_down() -> bool:
    return disk.is_full() or hold.is_held() or _is_stale(Pulse.last(Pulse.WEB))


def note_alive(part: str, now: datetime, padding: bytes = b"") -> None:
    fields = {"seen_at": now, "padding": padding}
    if not Pulse.objects.filter(part=part).update(**fields):
        Pulse.objects.get_or_create(part=part, defaults=fields)


def note_web_started() -> None:
    """The embedded server is the only one, so even the shortest stop was an outage."""
    note_web_alive(was_stopped=bool(settings.OUTAGE_SECONDS) and not settings.PRODUCTION)


def note_web_alive(was_stopped: bool = False) -> None:
    try:
        last_pulse.at = _take_pulse(was_stopped)
    except DatabaseError:
        _pulse_missed.set()
        raise
    _pulse_missed.clear()


def end_any_outage() -> None:
    """Before a write, which must not be told that it is too late for want of the next pulse."""
    if _pulse_missed.is_set() or disk.seen_full.is_set() or _is_stale(last_pulse.at):
        note_web_alive()


@transaction.atomic
def end_the_hold() -> None:
    _mark(_with_clocks(), _locked_pulse() or timezone.now())
    Pulse.objects.filter(part=Pulse.HELD).delete()
    if hold.has_moved():
        transaction.on_commit(hold.moved_mark().unlink)


def _take_pulse(was_stopped: bool) -> datetime:
    """One transaction, so that the time is owed exactly once."""
    with nullcontext() if settings.PRODUCTION else _one_at_a_time, transaction.atomic():
        last = _locked_pulse()
        last_pulse.was_held = hold.is_held()
        last_pulse.restored_at = Pulse.last(Pulse.RESTORED)
        had_seen_it = disk.seen_full.is_set()
        was_full = disk.is_full()
        # Read once: a sleep between the check and the new pulse would go unseen.
        now = timezone.now()
        if last and (was_stopped or was_full or _is_stale(last, now)):
            _note_outage(last, now)
        elif last and last_pulse.was_held:
            _mark(_with_clocks().filter(down_since=None), last)
        note_alive(Pulse.WEB, now, os.urandom(_ROOM_TO_PLAY) if was_full else b"")
        if was_full:
            disk.note_room()
        if had_seen_it:  # another process may have been first to find room
            transaction.on_commit(disk.seen_full.clear)
    return now


def _locked_pulse() -> datetime | None:
    pulses = Pulse.objects.select_for_update().filter(part=Pulse.WEB)
    return pulses.values_list("seen_at", flat=True).first()


def _is_stale(pulse: datetime | None, now: datetime | None = None) -> bool:
    if pulse is None or not settings.OUTAGE_SECONDS:
        return False
    return abs((now or timezone.now()) - pulse) > timedelta(seconds=settings.OUTAGE_SECONDS)


def _note_outage(since: datetime, now: datetime) -> None:
    _mark(_with_clocks(), since)
    RoomCode.objects.filter(expires_at__gt=since).update(expires_at=F("expires_at") + (now - since))
    if now < since:
        for model, field in _WAITS:
            model._default_manager.filter(**{f"{field}__gt": now}).update(**{field: now})
    if abs(now - since) > DAY:
        note_alive(Pulse.LONG_OUTAGE, now)


def _with_clocks() -> QuerySet[Game]:
    awaits_its_start = Q(status=Game.Status.LOBBY, starts_at__isnull=False)
    return Game.objects.filter(Q(status=Game.Status.PLAYING) | awaits_its_start)


def _mark(games: QuerySet[Game], since: datetime) -> None:
    """No game is loaded here, so a damaged one can't hold up the rest."""
    games.update(down_since=Coalesce("down_since", Value(since)), wake_at=timezone.now())
