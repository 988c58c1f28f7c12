"""The live pages of a game, and how they catch up."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from pydantic import BaseModel

from engine.fields import Json
from games.actions.fields import Number
from games.delivery import shared_panels
from games.delivery.frames import rendered_posts
from games.models import Post
from games.notices.pages import missed_notices
from games.pages.arena import Arena
from games.pages.panels import Panels
from games.pages.turns import Round
from games.reads import threads
from games.reads.devices import holds_the_one_device
from games.reads.visibility import Viewer
from games.views.access import game_page
from games.views.fields import read

PANELS = [
    "game/status",
    "game/lobby",
    "game/coach",
    "game/headline",
    "device/sharers",
    "game/task",
    "game/count",
    "game/ballot",
    "game/pointing",
    "game/forecast",
    "game/card",
    "game/odds_strip",
    "game/moments",
    "game/ending",
    "game/pinned",
    "game/composer",
    "game/players",
    "game/more",
    "graveyard/tab",
    "notices/unread",
]
DEVICE_PANELS = ["device/table", "game/moments"]
_CATCH_UP_BATCH = 200


class Cursors(BaseModel):
    """The last event that a page has had, of each audience."""

    everyone: Number
    seat: Number
    mods: Number


@game_page
def game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = Panels(request, viewer)
    if _is_the_one_device(viewer):
        return render(request, "device/page.html", _device_context(panels))
    context = {"posts": threads.latest_posts(panels.game), "read_up_to": read_up_to(viewer)}
    return render(request, "game.html", _page_context(panels) | context)


def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = Panels(request, viewer)
    if request.GET.get("only") == "forecast":
        forecast = render_to_string("game/forecast.html", panels.context)
        return JsonResponse({"panels": {"forecast": forecast}})
    if _is_the_one_device(viewer):
        return caught_up(panels, DEVICE_PANELS, _device_context(panels))
    if _has_the_shared_panels(request, viewer):
        return _own_panels(panels)
    return caught_up(panels, PANELS, _page_context(panels))


def _has_the_shared_panels(request: HttpRequest, viewer: Viewer) -> bool:
    """The page got them in a frame, and nothing public has happened since."""
    is_level = read(Cursors, request.GET).everyone == viewer.loaded.game.last_event
    return request.GET.get("only") == "own" and is_level


def _own_panels(panels: Panels) -> HttpResponse:
    shared = set(shared_panels.AFTER_A_REFRESH.values())
    if panels.has_own_list_of_players:
        shared.remove("game/players")
    context: Json = _page_context(panels) | {"without_shared": True}
    context["live"]["only"] = "own"
    return caught_up(panels, [name for name in PANELS if name not in shared], context)


def _is_the_one_device(viewer: Viewer) -> bool:
    return holds_the_one_device(viewer.loaded.game, viewer.user.pk if viewer.user else None)


def _device_context(panels: Panels) -> Json:
    """Its holder has no seat, so these panels are public."""
    loaded = panels.loaded
    shared = {"arena": Arena(loaded), "round": Round(loaded, loaded.game.host_id)}
    return live_context(panels) | shared


def _page_context(panels: Panels) -> Json:
    user = panels.viewer.user
    sharing = Round(panels.loaded, user.pk) if user and panels.hides_secrets else None
    return live_context(panels) | {"board": panels.board, "round": sharing}


def live_context(panels: Panels) -> Json:
    return panels.context | {"count": panels.count, "live": _live_state(panels)}


def caught_up(panels: Panels, names: Sequence[str], context: Json) -> HttpResponse:
    """The panels as they are now, with the posts and notices since the page's cursors."""
    request = panels.request
    viewer = panels.viewer
    state = context["live"]
    after = read(Cursors, request.GET).everyone
    newest = state["cursors"]["everyone"]
    after = newest if after is None else max(after, 0)
    if after > newest:  # the database has been put back, and the page shows what no longer is
        return JsonResponse({"reload": True})
    reached = min(newest, after + _CATCH_UP_BATCH)
    state["cursors"]["everyone"] = reached
    posts = _posts_shown(viewer, after, reached)
    rendered = {
        name.rpartition("/")[2]: render_to_string(f"{name}.html", context, request)
        for name in names
    }
    answer = {
        "panels": rendered,
        "posts": rendered_posts(panels.loaded, posts),
        "more": reached < newest,
    }
    return JsonResponse(state | answer | {"notices": notices_since(request, viewer)})


def _posts_shown(viewer: Viewer, after: int, reached: int) -> list[Post]:
    if reached == after:
        return []
    missed = viewer.events("everyone").filter(number__range=(after + 1, reached), kind="post")
    numbers = [data["number"] for data in missed.values_list("data", flat=True)]
    return list(threads.posts_of(viewer.loaded.game).filter(number__in=numbers))


def read_up_to(viewer: Viewer) -> int:
    return viewer.read_mark.post if viewer.read_mark else 0


def _live_state(panels: Panels) -> Json:
    user = panels.viewer.user
    seat = panels.seat
    game = panels.game
    phase = panels.phase
    return {
        "cursors": panels.viewer.cursors,
        "now": timezone.now().isoformat(),
        "user": user.code if user else None,
        "seat": seat.number if seat else None,
        "role": "player" if seat else "mod" if panels.viewer.mod else "spectator",
        "period": phase.kind if game.in_play and phase else game.status,
        "may_post": "kind" in panels.composer,
        "may_report": seat is not None and bool(panels.loaded.mods) and game.in_play,
        "stays_awake": _is_played_live(panels),
        "marks": panels.marks,
        "names": panels.loaded.names,
    }


def _is_played_live(panels: Panels) -> bool:
    """Whether a phone that went dark would cost its owner a vote or a night."""
    game = panels.game
    is_timed = game.has_clocks and not game.kind.waits_for_its_player and not game.is_over
    return is_timed and panels.reads_as_chat and bool(panels.seat or panels.viewer.mod)


def notices_since(request: HttpRequest, viewer: Viewer) -> list[Json]:
    audience = "mods" if viewer.mod else "seat"
    cursors = read(Cursors, request.GET)
    after = cursors.mods if viewer.mod else cursors.seat
    return missed_notices(viewer, audience, after)
