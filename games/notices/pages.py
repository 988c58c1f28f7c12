"""The notices that an open page is told of as it catches up."""

from collections import defaultdict
from collections.abc import Collection

from engine.fields import Json
from games.models import Event
from games.notices.delivery.push.waiting import pushes_of
from games.notices.reads import topics
from games.notices.reads.outdated import still_holds
from games.notices.reads.preferences import channels_for
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer

_MOST_READ = 30
_MOST_SHOWN = 3
_RECENT = 20  # of a seat's events


def missed_notices(viewer: Viewer, audience: str, after: int | None) -> list[Json]:
    if after is None or viewer.user is None or audience not in viewer.cursors:
        return []
    newest = viewer.cursors[audience]
    if after >= newest:
        return []
    if audience == Event.Audience.SEAT and newest - after <= _RECENT:
        recent = viewer.loaded.of_user(viewer.user.pk, _recent_notices) or {}
        found = [recent[number] for number in range(after + 1, newest + 1) if number in recent]
    else:
        events = viewer.events(audience).filter(number__range=(after + 1, newest), kind="notice")
        found = [event.data for event in events.reverse()[:_MOST_READ]][::-1]
    missed = [(notice["topic"], notice["data"]) for notice in found]
    told = [each for each in missed if still_holds(viewer.loaded, viewer.seat, *each)]
    return [
        {
            "text": topics.sentence(viewer.loaded, topic, data),
            "path": topics.path(viewer.loaded.game, topic, data),
            "channels": channels_for(viewer.user, topics.TOPICS[topic].kind),
            "is_on_screen": viewer.loaded.game.kind.is_plain and topic in topics.ON_A_PARTYS_SCREEN,
            "pushes": pushes_of(viewer.user, viewer.loaded, topic, data),
        }
        for topic, data in told[-_MOST_SHOWN:]
    ]


def _recent_notices(loaded: LoadedGame, users: Collection[int]) -> dict[int, dict[int, Json]]:
    """Each player's, by the number of its event."""
    seats = [seat for seat in loaded.seats.values() if seat.user_id in users]
    since = min(seat.last_event for seat in seats) - _RECENT
    events = Event.objects.filter(seat__in=seats, kind="notice", number__gt=since)
    notices = defaultdict[int, dict[int, Json]](dict)
    for user, number, notice in events.values_list("seat__user", "number", "data"):
        notices[user][number] = notice
    return notices
