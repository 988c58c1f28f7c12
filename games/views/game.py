"""The live pages of a game, and how they catch up."""

import re
from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.context_processors import csrf
from django.template.loader import render_to_string
from django.utils import timezone
from pydantic import BaseModel

from engine.fields import Json
from games.actions.fields import Number
from games.delivery import shared_panels, texts
from games.delivery.frames import rendered_posts
from games.languages import wording
from games.models import Post
from games.notices.pages import missed_notices
from games.pages.arena import Arena
from games.pages.panels import Panels
from games.pages.turns import Round
from games.reads import threads
from games.reads.devices import holds_the_one_device
from games.reads.rush import Rush
from games.reads.visibility import Viewer
from games.views.access import game_page
from games.views.fields import read
from games.views.signed_in import user_of

PANELS = [
    "game/status",
    "game/lobby",
    "game/coach",
    "game/headline",
    "device/sharers",
    "game/task",
    "game/count",
    "game/ballot",
    "game/board",
    "game/leader",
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
_SELDOM_CHANGED = ("more", "players")
_CATCH_UP_BATCH = 200
# These are new at each drawing, and a part that pages share has none.
_TOKENS = re.compile(r'<input type="hidden" name="(?:csrfmiddlewaretoken|once)"[^>]*> ?')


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
    return _own_catch_up(panels)


def _own_catch_up(panels: Panels) -> HttpResponse:
    """A page in a rush has had the shared panels in a frame, and says which others it has."""
    asked = panels.request.GET
    context: Json = _page_context(panels) | {"without_shared": True}
    state = context["live"]
    names = PANELS
    if isinstance(panels.loaded, Rush):
        state["only"] = "own"
        names = [name for name in PANELS if name not in shared_panels.AFTER_A_REFRESH.values()]
    drawn = _drawn(panels, names, context)
    if asked.get("as") != "rows":
        return _answer(panels, state, {"panels": drawn})
    checksums = {name: _checksum(drawn[name], state["marks"]) for name in _SELDOM_CHANGED}
    state["has"] = ".".join(checksums.values())
    for name, checksum in checksums.items():
        if checksum in asked.get("has", "").split("."):
            del drawn[name]
    return _answer(panels, state, {"panels": {}, "rows": texts.as_rows(drawn)})


def _checksum(html: str, marks: list[str]) -> str:
    """Of a panel as a page with those marks shows it."""
    return str(texts.checksum(" ".join([_TOKENS.sub("", html), *marks])))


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
    return _answer(panels, context["live"], {"panels": _drawn(panels, names, context)})


def _answer(panels: Panels, state: Json, drawn: Json) -> HttpResponse:
    """The panels as they are now, with the posts and notices since the page's cursors."""
    request = panels.request
    viewer = panels.viewer
    after = read(Cursors, request.GET).everyone
    newest = state["cursors"]["everyone"]
    after = newest if after is None else max(after, 0)
    if after > newest:  # the database has been put back, and the page shows what no longer is
        return JsonResponse({"reload": True})
    reached = min(newest, after + _CATCH_UP_BATCH)
    state["cursors"]["everyone"] = reached
    posts = _posts_shown(viewer, after, reached)
    answer = drawn | {
        "posts": rendered_posts(panels.loaded, posts),
        "more": reached < newest,
        "notices": notices_since(request, viewer),
    }
    return HttpResponse(texts.as_json(state | answer), content_type="application/json")


def _drawn(panels: Panels, names: Sequence[str], context: Json) -> dict[str, str]:
    """Those that a vote's frame patches must be drawn just as it draws them."""
    patched = {name: path for name, path in shared_panels.AFTER_A_VOTE.items() if path in names}
    drawn = shared_panels.of_the_table(panels.loaded, patched) if patched else {}
    if "game/players" in names and not panels.has_own_list_of_players:
        drawn["players"] = panels.loaded.once(shared_panels.players)
    # Given the request, Django would work these out again for each panel.
    request = panels.request
    context = csrf(request) | {"request": request, "user": user_of(request)} | context
    for path in names:
        name = path.rpartition("/")[2]
        if name not in drawn:
            drawn[name] = texts.unindented(render_to_string(f"{path}.html", context))
    return drawn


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
        "wording": " ".join(wording()),
        "seat": seat.number if seat else None,
        "role": "player" if seat else "mod" if panels.viewer.mod else "spectator",
        "period": phase.kind if game.in_play and phase else game.status,
        "may_post": "kind" in panels.composer,
        "may_report": seat is not None and bool(panels.loaded.mods) and game.in_play,
        "is_anonymous": game.is_anonymous,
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
