"""The state of the site's parts. All of it is read from where every process can see it."""

from collections.abc import Iterator
from functools import cached_property

import redis
from django.conf import settings
from django.db.models import Count
from django.utils import timezone
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from games import disk
from games.jobs import outages
from games.models import Game, Mail, Pulse
from games.queue import app
from games.reads import hold


class Health(Collector):
    is_production = settings.PRODUCTION

    @cached_property
    def queued_tasks(self) -> int | None:
        """None when Redis doesn't answer."""
        try:
            with redis.from_url(
                settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
            ) as r:
                return int(r.llen(f"{settings.REDIS_PREFIX}celery"))
        except redis.RedisError:
            return None

    @cached_property
    def workers(self) -> list[str]:
        if self.queued_tasks is None:
            return []
        return sorted(name for reply in app.control.ping(timeout=1) for name in reply)

    @cached_property
    def sweep_age(self) -> float | None:
        last = Pulse.last(outages.SWEEP)
        return (timezone.now() - last).total_seconds() if last else None

    @cached_property
    def most_overdue(self) -> Game | None:
        return Game.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at").first()

    @property
    def overdue_seconds(self) -> float:
        game = self.most_overdue
        return (timezone.now() - game.wake_at).total_seconds() if game and game.wake_at else 0

    @cached_property
    def set_aside(self) -> list[Game]:
        return list(Game.objects.filter(status=Game.Status.PLAYING, failures__gt=0))

    @cached_property
    def games(self) -> dict[str, int]:
        return dict(Game.objects.values_list("status").annotate(Count("pk")))

    @property
    def disk_is_full(self) -> bool:
        return disk.is_full()

    @property
    def is_held(self) -> bool:
        return hold.is_held()

    @property
    def unsent_mail(self) -> int:
        return Mail.objects.count()

    def collect(self) -> Iterator[GaugeMetricFamily]:
        games = GaugeMetricFamily("quantum_mafia_games", "Games by status", labels=["status"])
        for status in Game.Status.values:
            games.add_metric([status], self.games.get(status, 0))
        yield games
        gauges: dict[str, tuple[str, float | None]] = {
            "overdue_seconds": ("Age of the oldest overdue timer", self.overdue_seconds),
            "games_set_aside": ("Games whose resolution crashes", len(self.set_aside)),
            "disk_full": ("Whether the database's disk is full", self.disk_is_full),
            "held": ("Whether the site is a copy that waits for go-live", self.is_held),
            "unsent_mail": ("Emails waiting to be sent", self.unsent_mail),
        }
        if self.is_production:
            gauges |= {
                "redis_up": ("Whether Redis answers", self.queued_tasks is not None),
                "queued_tasks": ("Tasks waiting for a worker", self.queued_tasks),
                "workers": ("Workers that answer", len(self.workers)),
                "sweep_age_seconds": ("Time since the last sweep", self.sweep_age),
            }
        for name, (meaning, value) in gauges.items():
            if value is not None:
                yield GaugeMetricFamily(f"quantum_mafia_{name}", meaning, value=float(value))


def metrics() -> bytes:
    registry = CollectorRegistry()
    registry.register(Health())
    return generate_latest(registry)
