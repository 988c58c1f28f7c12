"""One step of the outbox on a page of its own, the text of one message, and the ticks."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from engine.fields import Json
from games.delivery.paste import FORMATS
from games.desk.actions.ticks import tick_message
from games.desk.pages.outbox import Outbox, texts_of
from games.desk.reads.steps import letter_named
from games.desk.views.catch_up import desk_caught_up, desk_context
from games.desk.views.entries import at_the_desk
from games.pages.panels import Panels, reachable_site
from games.reads.visibility import Viewer
from games.views.access import done, next_path
from games.views.fields import read


@at_the_desk
@require_safe
def step(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    return render(request, "desk/outbox_page.html", _context(Panels(request, viewer), number))


@at_the_desk
@require_safe
def catch_up(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    panels = Panels(request, viewer)
    names = ["desk/outbox_step", "notices/unread"]
    return desk_caught_up(panels, names, lambda: _context(panels, number))


def _context(panels: Panels, number: int) -> Json:
    """`?letter=KEY` shows that message's text, for a browser with no script."""
    outbox = Outbox(panels.loaded, panels.site)
    if not outbox.has_step(number):
        raise Http404
    back = reverse("outbox-step", args=[panels.game.code, number])
    context = {"outbox": outbox, "step": outbox.opened(number), "back": back}
    key = panels.request.GET.get("letter")
    if key and (shown := letter_named(panels.loaded, key)):
        context |= {"shown": key, "texts": texts_of(panels.loaded, shown, panels.site)}
    return desk_context(panels) | context


@at_the_desk
@require_safe
def text(request: HttpRequest, viewer: Viewer, key: str, format_key: str) -> HttpResponse:
    formats = [each for each in FORMATS if each.key == format_key]
    letter = letter_named(viewer.loaded, key)
    if letter is None or not formats:
        raise Http404
    texts = texts_of(viewer.loaded, letter, reachable_site(request), formats)
    return JsonResponse({"parts": texts[format_key]}, json_dumps_params={"ensure_ascii": False})


@at_the_desk
@require_POST
def tick(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    assert viewer.user is not None
    game = viewer.loaded.game
    update, _ = tick_message.perform(game.pk, viewer.user, read(tick_message.fields, request.POST))
    desk = reverse("run", args=[game.code]) + "#outbox"
    page = next_path(request) if "next" in request.POST else desk
    return done(request, page, cursors={"mods": update.game.last_mod_event})
