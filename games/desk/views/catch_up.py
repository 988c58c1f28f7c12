"""A desk's page that has missed nothing but ticks is sent those, and isn't drawn again."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256

from django.http import HttpResponse

from engine.fields import Json
from games.models import Event
from games.pages.panels import Panels
from games.views.fields import read
from games.views.game import Cursors, caught_up, live_context

LEFTOVERS = "leftovers:{code}"  # in the session, so that they outlast a reload
_MOST_TICKS = 200


def desk_context(panels: Panels) -> Json:
    context = live_context(panels)
    context["live"]["drawn"] = _stamp(panels)
    return context


def desk_caught_up(
    panels: Panels, names: Sequence[str], full_context: Callable[[], Json]
) -> HttpResponse:
    ticks = _only_ticks(panels)
    if ticks is None:
        return caught_up(panels, names, full_context())
    context = desk_context(panels)
    context["live"]["ticks"] = ticks
    return caught_up(panels, [] if ticks else ["notices/unread"], context)


def _stamp(panels: Panels) -> str:
    """All that a desk is drawn from, but for the mods' events."""
    leftovers = panels.request.session.get(LEFTOVERS.format(code=panels.game.code))
    return sha256(json.dumps([panels.game.last_event, leftovers]).encode()).hexdigest()[:16]


def _only_ticks(panels: Panels) -> list[Json] | None:
    """The ticks since the page's cursor, or None if anything else has happened."""
    after = read(Cursors, panels.request.GET).mods
    newest = panels.game.last_mod_event
    if after is None or not 0 <= newest - after <= _MOST_TICKS:
        return None
    if panels.request.GET.get("drawn") != _stamp(panels):
        return None
    events = panels.viewer.events(Event.Audience.MODS).filter(number__range=(after + 1, newest))
    missed = list(events.order_by("number").values_list("data", flat=True))
    is_whole = len(missed) == newest - after  # a past phase's calls to refresh are dropped
    return missed if is_whole and all("letter" in data for data in missed) else None
