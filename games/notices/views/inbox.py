"""A person's list of notices, and the page that stops their mail."""

from functools import cache
from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from games.markup.name_marks import marked_within
from games.models import Game, User
from games.notices.actions.inbox import mark_notices_read, stop_email
from games.notices.delivery.mail import unsubscriber
from games.notices.reads import topics
from games.reads.loaded import LoadedGame

_PAGE = 50


@require_safe
@login_required
def notice_list(request: HttpRequest) -> HttpResponse:
    """Seeing a notice here is reading it."""
    own = cast(User, request.user).notices.select_related("game", "group")
    page = Paginator(own, _PAGE).get_page(request.GET.get("page"))
    load = cache(LoadedGame)
    entries = []
    for notice in page:
        text, path = topics.worded(notice, load)
        names = load(notice.game).names if notice.game else []
        words = mark_safe(marked_within(text, names))
        entries.append({"notice": notice, "text": words, "path": path})
    mark_notices_read(page)
    return render(request, "notices/list.html", {"entries": entries, "page": page})


@require_safe
def unread_mark(request: HttpRequest) -> HttpResponse:
    """For a page that has been open for a while."""
    game = Game.objects.filter(code=request.GET.get("game", "")[:10].replace("\0", "")).first()
    return render(request, "notices/unread.html", {"game": game})


@csrf_exempt  # mail programs post to it, and the token is the proof
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    user = unsubscriber(token)
    if user is None:
        raise Http404
    if request.method == "POST":
        stop_email(user)
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})
