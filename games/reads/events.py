"""A viewer's events, in the order in which they happened, from a cursor."""

import heapq
from dataclasses import dataclass, replace
from itertools import islice

from django.db.models import Max, QuerySet
from django.utils.translation import gettext

from games.models import Event, Seat
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal

CURSOR_PATTERN = r"^[0-9]{1,9}(\.[0-9]{1,9}){2,3}$"


@dataclass(frozen=True)
class Cursor:
    """The last event that was read of each audience. A row's id would count others' secrets."""

    everyone: int = 0
    seat: int = 0
    mods: int = 0
    # Which seat is meant, as someone who leaves a lobby and comes back has a new one. 0: any.
    tenure_id: int = 0

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        return cls(*map(int, text.split(".")))

    @classmethod
    def latest(cls, viewer: Viewer) -> "Cursor":
        numbers = viewer.cursors
        return cls(
            numbers["everyone"],
            numbers.get("seat", 0),
            numbers.get("mods", 0),
            _tenure_id(viewer.seat),
        )

    def __str__(self) -> str:
        return f"{self.everyone}.{self.seat}.{self.mods}.{self.tenure_id}"

    def for_viewer(self, viewer: Viewer) -> "Cursor":
        """A seat that is new to its reader is read from its start."""
        latest = Cursor.latest(viewer)
        is_same_seat = viewer.seat is not None and self.tenure_id in (0, latest.tenure_id)
        fitted = replace(self, seat=self.seat if is_same_seat else 0, tenure_id=latest.tenure_id)
        is_ahead = fitted.everyone > latest.everyone or fitted.seat > latest.seat
        if is_ahead or (viewer.mod and fitted.mods > latest.mods):
            raise Refusal(
                Code.STALE, gettext("That cursor is ahead of this game. Start again without it.")
            )
        return fitted


def events_after(viewer: Viewer, cursor: Cursor, most: int) -> list[tuple[Event, Cursor]]:
    """Each with the cursor that follows it. `cursor` has been through `for_viewer`."""
    latest = Cursor.latest(viewer)
    runs = []
    for audience in Event.Audience.values:
        # None later than the viewer was loaded: by then, the seat may have changed hands.
        first = getattr(cursor, audience) + 1
        last = getattr(latest, audience)
        if first <= last:
            events = _readable(viewer, audience).filter(number__range=(first, last))
            runs.append(events.select_related("phase")[:most])
    found = []
    for event in islice(heapq.merge(*runs, key=lambda event: event.pk), most):
        cursor = replace(cursor, **{event.audience: event.number})
        found.append((event, cursor))
    return found


def _readable(viewer: Viewer, audience: str) -> QuerySet[Event]:
    """A seat's news goes with it, but its notices were for whoever held it then."""
    events = viewer.events(audience)
    if audience == Event.Audience.SEAT and viewer.seat and viewer.seat.tenure:
        handovers = events.filter(kind="notice", data__topic="seat_given")
        since = handovers.aggregate(last=Max("number"))["last"] or 0
        return events.exclude(kind="notice", number__lt=since)
    return events


def _tenure_id(seat: Seat | None) -> int:
    return int(seat.joined_at.timestamp() * 1000) % 999_999 + 1 if seat else 0
