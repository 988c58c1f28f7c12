"""Taking turns at a job across processes, and waiting longer after each failure."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from games.models import Pulse


@contextmanager
def lease(job: str, seconds: float) -> Iterator[bool]:
    """Whether the job is ours. It takes no lock, and its holder is taken for dead at `seconds`."""
    now = timezone.now()
    _, was_free = Pulse.objects.get_or_create(part=job, defaults={"seen_at": now})
    lapsed = Pulse.objects.filter(part=job, seen_at__lte=now - timedelta(seconds=seconds))
    is_ours = was_free or bool(lapsed.update(seen_at=now))
    try:
        yield is_ours
    finally:
        if is_ours:
            Pulse.objects.filter(part=job, seen_at=now).delete()


@dataclass(frozen=True)
class BackOff:
    """Waits that double, in seconds."""

    first: int
    longest: int = 86400

    def after(self, failures: int) -> timedelta:
        return timedelta(seconds=min(self.first * 2 ** (failures - 1), self.longest))
