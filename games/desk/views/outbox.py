"""One step of the outbox on a page of its own, and the ticks."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.desk.actions.ticks import tick_message
from games.desk.pages.outbox import Outbox
from games.desk.views.entries import at_the_desk
from games.pages.panels import Panels, reachable_site
from games.reads.visibility import Viewer
from games.views.access import done, next_path, perform


@at_the_desk
@require_safe
def step(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    outbox = Outbox(viewer.loaded, reachable_site(request))
    if not outbox.has_step(number):
        raise Http404
    context = Panels(request, viewer).context | {"outbox": outbox, "step": outbox.step(number)}
    return render(request, "desk/outbox_page.html", context)


@at_the_desk
@require_POST
def tick(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.loaded.game
    perform(request, game.code, tick_message)
    desk = reverse("run", args=[game.code]) + "#outbox"
    return done(request, next_path(request) if "next" in request.POST else desk)
