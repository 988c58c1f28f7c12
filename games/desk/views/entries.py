"""The desk of a mod who runs the game. To anyone else, every route here is a 404."""

from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from engine.fields import Json
from games.actions.door import AnyAction
from games.desk.actions import night, votes
from games.desk.pages.grid import Grid
from games.desk.pages.outbox import Outbox
from games.desk.views.catch_up import LEFTOVERS, desk_caught_up, desk_context
from games.pages.panels import Panels, reachable_site
from games.reads.visibility import Viewer
from games.views.access import View, done
from games.views.dashboard import mods_only
from games.views.fields import read

PANELS = ["game/status", "notices/unread", "desk/step", "desk/outbox", "desk/seat_links"]


def at_the_desk(view: View) -> View:
    @mods_only
    @wraps(view)
    def wrapped(request: HttpRequest, viewer: Viewer, **kwargs: str) -> HttpResponse:
        if not viewer.loaded.game.kind.has_desk:
            raise Http404
        return view(request, viewer, **kwargs)

    return wrapped


@at_the_desk
@require_safe
def desk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render(request, "desk/page.html", _context(Panels(request, viewer)))


@at_the_desk
@require_safe
def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = Panels(request, viewer)
    return desk_caught_up(panels, PANELS, lambda: _context(panels))


def _context(panels: Panels) -> Json:
    context = desk_context(panels) | _step(panels)
    context["outbox"] = Outbox(panels.loaded, reachable_site(panels.request))
    return context


def desk_view(asked_for: AnyAction) -> View:
    @at_the_desk
    @require_POST
    def view(request: HttpRequest, viewer: Viewer) -> HttpResponse:
        assert viewer.user is not None
        game = viewer.loaded.game
        asked_for.perform(game.pk, viewer.user, read(asked_for.fields, request.POST))
        return done(request, reverse("run", args=[game.code]))

    return view


def _step(panels: Panels) -> Json:
    phase = panels.phase
    if phase is None:
        return {}
    left = panels.request.session.get(LEFTOVERS.format(code=panels.game.code), {})
    left = left if left.get("phase") == phase.index else {}
    return {
        "grid": Grid(panels.loaded, left.get("cells", {})),
        "leftovers": left,
        "reviewing": panels.request.GET.get("review") == str(phase.index),
        "form_words": panels.loaded.variant.form_words(phase.kind),
    }


@at_the_desk
@require_POST
def enter(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    assert viewer.user is not None
    game = viewer.loaded.game
    asked = read(night.enter_choices.fields, request.POST)
    update, left = night.enter_choices.perform(game.pk, viewer.user, asked)
    assert update.phase is not None
    flags = list(dict.fromkeys((flag.line, flag.reason) for flag in left.flags))
    leftovers = {
        "phase": update.phase.index,
        "flags": flags,
        "text": left.text,
        "cells": left.cells,
    }
    return _entered(request, game.code, leftovers)


@at_the_desk
@require_POST
def enter_votes(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """A flagged paste stays whole in its box, as each line depends on those round it."""
    assert viewer.user is not None
    game = viewer.loaded.game
    asked = read(votes.enter_votes.fields, request.POST)
    text = request.POST.get("text", "").replace("\r\n", "\n").strip()
    before = request.session.get(LEFTOVERS.format(code=game.code), {})
    # Reading it again at every save would undo what the mod has put right in the grid.
    is_read = bool(text) and text == before.get("text") and "read" not in request.POST
    to_read = "" if is_read else text
    asked = asked.model_copy(update={"text": to_read})
    update, left = votes.enter_votes.perform(game.pk, viewer.user, asked)
    assert update.phase is not None
    earlier = map(tuple, before["flags"] if is_read else ())
    flags = list(dict.fromkeys([*earlier, *((flag.line, flag.reason) for flag in left)]))
    leftovers = {"phase": update.phase.index, "flags": flags, "text": text if flags else ""}
    return _entered(request, game.code, leftovers)


def _entered(request: HttpRequest, code: str, leftovers: Json) -> HttpResponse:
    request.session[LEFTOVERS.format(code=code)] = leftovers
    page = reverse("run", args=[code])
    if "review" in request.POST:
        return done(request, f"{page}?review={leftovers['phase']}", go=True)
    return done(request, page)
