"""The graveyard's pages. To anyone who may not read it, each is a 404 whatever it holds."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from engine.fields import Json
from games import limits, markup
from games.actions.door import AnyAction
from games.actions.fields import whole_number
from games.graveyard import reads
from games.graveyard.actions import talk
from games.graveyard.pages import Graveyard
from games.graveyard.reads import Admission
from games.languages import take
from games.models import Post
from games.pages.panels import reachable_site
from games.reads import drafts
from games.reads.threads import page_of
from games.reads.visibility import Viewer
from games.refusals import Refusal
from games.views.access import View, done, game_page, perform, viewer_for
from games.views.errors import as_json
from games.views.game import notices_since

PANELS = ["graveyard/company", "graveyard/guests", "graveyard/composer", "notices/unread"]
_MOST_MISSED = 200


def readers_only(view: View) -> View:
    @game_page
    @wraps(view)
    def wrapped(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse:
        if not viewer.admission.may_read:
            raise Http404
        if viewer.user:
            talk.note_visit(viewer.loaded, viewer.user)
        return view(request, viewer, **kwargs)

    return wrapped


@game_page
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if viewer.admission == Admission.SHUT:
        raise Http404
    context = _context(request, Graveyard(viewer, whole_number(request.GET.get("page"))))
    if not viewer.admission.may_read:
        return render(request, "graveyard/gate.html", context)
    if viewer.user:
        talk.note_visit(viewer.loaded, viewer.user)
    return render(request, "graveyard/page.html", context)


@readers_only
def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    yard = Graveyard(viewer)
    context = _context(request, yard)
    after = whole_number(request.GET.get("graveyard"))  # the page's cursor
    after = yard.change if after is None else min(max(after, 0), yard.change)
    if yard.change - after > _MOST_MISSED:
        return JsonResponse({"reload": True})
    missed = reads.posts_of(yard.game).filter(change__gt=after)
    answer = {
        "panels": {
            name.rpartition("/")[2]: render_to_string(f"{name}.html", context, request)
            for name in PANELS
        },
        "posts": [
            {
                "number": post.number,
                "html": render_to_string("graveyard/post.html", context | {"post": post}),
            }
            for post in missed
        ],
        "notices": notices_since(request, viewer),
    }
    return JsonResponse(context["live"] | answer)


@readers_only
def permalink(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    yard = Graveyard(viewer)
    if not 0 < number <= yard.last_post:
        raise Http404
    query = f"?page={page_of(number)}" if number < yard.first_shown else ""
    return redirect(f"{_home(viewer)}{query}#post-{number}")


@readers_only
def quote(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    post = get_object_or_404(viewer.loaded.game.grave_posts, number=number, hidden_because="")
    take(viewer.loaded.game.wording)  # it is posted, and mustn't show what an alias reads in
    name = reads.writer_name(viewer.loaded, post)
    return JsonResponse({"text": markup.quote_of(name, post.number, post.text)})


@readers_only
def post_controls(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not viewer.mod:
        raise Http404
    game = viewer.loaded.game
    post = get_object_or_404(game.grave_posts, number=whole_number(request.GET.get("post")) or 0)
    context = {"game": game, "loaded": viewer.loaded, "post": post}
    return JsonResponse({"html": render_to_string("graveyard/post_dialog.html", context, request)})


@require_POST
def preview(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    if viewer.user is None:
        raise Http404
    limits.PREVIEWS.spend(viewer.user.pk)
    text = markup.normalise(request.POST.get("text", ""))
    try:
        talk.check_inside(viewer.loaded, viewer.user.pk)
        drafts.check_text(text, Post.Kind.PLAYER)
    except Refusal as refusal:
        return JsonResponse({"html": ""} | as_json(refusal))
    return JsonResponse({"html": markup.render(text, _home(viewer) + "posts/{}/")})


@require_POST
def mark_read(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    if viewer.user:
        talk.mark_read(viewer.loaded, viewer.user, whole_number(request.POST.get("post")) or 0)
    return JsonResponse({})


def action_view(asked_for: AnyAction, go: bool = False) -> View:
    @require_POST
    def view(request: HttpRequest, code: str) -> HttpResponse:
        viewer, _ = perform(request, code, asked_for)
        return done(request, _home(viewer), go=go, cursors=viewer.cursors)

    return view


def _home(viewer: Viewer) -> str:
    return reverse("graveyard", args=[viewer.loaded.game.code])


def _context(request: HttpRequest, yard: Graveyard) -> Json:
    viewer = yard.viewer
    return {
        "viewer": viewer,
        "loaded": viewer.loaded,
        "game": yard.game,
        "yard": yard,
        "live": yard.live,
        "site": reachable_site(request),
        "post_controls": reverse("grave-post-controls", args=[yard.game.code]),
    }
