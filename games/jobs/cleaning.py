"""Deleting what is no longer needed. A real game that has started is never deleted."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.jobs import outages
from games.models import (
    Estimate,
    Event,
    Game,
    Group,
    Member,
    Phase,
    Pulse,
    Push,
    PushSubscription,
    RoomCode,
    StoredReplay,
    Upload,
    Usage,
    User,
)
from games.models.games import of_a_kind
from games.reads import replays

STALE_LOBBY = timedelta(days=30)
STALE_PRACTICE = timedelta(days=7)
STALE_GUEST = timedelta(days=30)
STALE_ESTIMATE = timedelta(days=30)
STALE_UPLOAD = timedelta(days=1)
_TO_COME_BACK = timedelta(days=1)
_ROWS = 1000
_LARGE_ROWS = 10  # each takes many others with it


def clean_up() -> None:
    now = timezone.now()
    if _people_could_have_come_back(now):
        _delete(_stale_lobbies(now), _LARGE_ROWS)
        practice_games = Game.objects.filter(of_a_kind(lambda kind: not kind.is_kept))
        _delete(practice_games.filter(created_at__lt=now - STALE_PRACTICE), _LARGE_ROWS)
        _delete(_stale_guests(now))
        _delete(Session.objects.filter(expire_date__lt=now))
    _delete(Upload.objects.filter(created_at__lt=now - STALE_UPLOAD), _LARGE_ROWS)
    _delete(_empty_groups(), _LARGE_ROWS)
    _delete(_stale_replays(now), _LARGE_ROWS)
    _delete(Estimate.objects.filter(due_at__lt=now - STALE_ESTIMATE))
    _delete(_outdated_refreshes(Q(seat=None), audience=OuterRef("audience")))
    _delete(_outdated_refreshes(Q(seat__isnull=False), seat=OuterRef("seat")))
    _delete(Push.objects.exclude(subscription__in=PushSubscription.objects.all()))
    _delete(RoomCode.objects.filter(expires_at__lt=now))
    _delete(Usage.objects.filter(until__lt=now))


def _people_could_have_come_back(now: datetime) -> bool:
    """After a long outage or a jump of the clock, everything looks forgotten."""
    back_since = Pulse.last(Pulse.LONG_OUTAGE)
    return not outages.site_is_down() and (back_since is None or now - back_since > _TO_COME_BACK)


def _delete(stale: QuerySet[Any], at_once: int = _ROWS) -> None:
    """In short transactions: Django loads what it deletes, and SQLite has one write lock."""
    keys = stale.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:at_once])
    while batch:
        with transaction.atomic():
            stale.filter(pk__in=batch).only("pk").delete()  # if they are stale still
        batch = list(keys.filter(pk__gt=batch[-1])[:at_once])


def _stale_lobbies(now: datetime) -> QuerySet[Game]:
    since = now - STALE_LOBBY
    never_started = Game.objects.filter(status__in=[Game.Status.LOBBY, Game.Status.CANCELLED])
    return (
        never_started.filter(created_at__lt=since)
        .exclude(starts_at__gt=now)
        .exclude(lobby_lines__created_at__gte=since)
        .exclude(seats__joined_at__gte=since)
    )


def _empty_groups() -> QuerySet[Group]:
    under_way = Game.objects.filter(group=OuterRef("pk"), ended_at=None)
    # A bridge goes with the member who runs it, and its players can't come without it.
    on_the_site = Member.objects.filter(group=OuterRef("pk"), user__outside=None)
    return Group.objects.filter(~Exists(under_way), ~Exists(on_the_site))


def _stale_guests(now: datetime) -> QuerySet[User]:
    # Or a bridge would bring them back as someone new.
    barred = Group.objects.filter(removed=OuterRef("pk"), outside_players__user=OuterRef("pk"))
    return User.objects.filter(
        ~Exists(barred),
        is_guest=True,
        date_joined__lt=now - STALE_GUEST,
        seats=None,
        device_seats=None,
        former_seats=None,
        moderating=None,
        posts=None,
        waiting=None,
        graveyards=None,
        memberships=None,
    ).exclude(last_login__gte=now - STALE_GUEST)


def _stale_replays(now: datetime) -> QuerySet[StoredReplay]:
    of_old_uploads = Q(is_upload=True, asked_at__lt=now - STALE_UPLOAD)
    return StoredReplay.objects.filter(of_old_uploads | Q(version__lt=replays.VERSION))


def _outdated_refreshes(whose: Q, **same_audience: OuterRef) -> QuerySet[Event]:
    """Each audience keeps its last, so that a reader with any cursor is told to read again."""
    refreshes = Event.objects.filter(whose, kind="refresh")
    later = refreshes.filter(game=OuterRef("game"), number__gt=OuterRef("number"), **same_audience)
    before_the_start = Q(phase=None) & ~Q(game__status=Game.Status.LOBBY)
    return refreshes.filter(Q(phase__stage=Phase.Stage.CLOSED) | before_the_start, Exists(later))
