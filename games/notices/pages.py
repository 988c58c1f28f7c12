"""The notices that an open page is told of as it catches up."""

from engine.fields import Json
from games.notices.delivery.push.waiting import pushes_of
from games.notices.reads import topics
from games.notices.reads.outdated import still_holds
from games.notices.reads.preferences import channels_for
from games.reads.visibility import Viewer

_MOST_READ = 30
_MOST_SHOWN = 3


def missed_notices(viewer: Viewer, audience: str, after: int | None) -> list[Json]:
    if after is None or viewer.user is None or audience not in viewer.cursors:
        return []
    span = (after + 1, viewer.cursors[audience])
    events = viewer.events(audience).filter(number__range=span, kind="notice").reverse()
    missed = [(event.data["topic"], event.data["data"]) for event in events[:_MOST_READ]]
    told = [each for each in reversed(missed) if still_holds(viewer.loaded, viewer.seat, *each)]
    return [
        {
            "text": topics.sentence(viewer.loaded, topic, data),
            "path": topics.path(viewer.loaded.game, topic, data),
            "channels": channels_for(viewer.user, topics.TOPICS[topic].kind),
            "pushes": pushes_of(viewer.user, viewer.loaded.game, topic, data),
        }
        for topic, data in told[-_MOST_SHOWN:]
    ]
