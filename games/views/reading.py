"""Rereading a game: its thread, its votes, and one's own notebook."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from pydantic import BaseModel

from engine.fields import Json
from games import markup
from games.actions import reading
from games.actions.fields import Number, SeatNumber, whole_number
from games.delivery.words import announced
from games.languages import take
from games.models import Note, Phase, Post
from games.pages import search
from games.pages.history import day_history
from games.pages.notebook import numbered_rows, pages_of_days, scoreboards
from games.pages.panels import Panels
from games.reads import threads
from games.reads.counts import count_at
from games.reads.visibility import Viewer
from games.refusals import Refusal
from games.templatetags.wording import author
from games.views.access import done, game_page, is_scripted, viewer_for
from games.views.fields import read
from games.views.game import caught_up, live_context, read_up_to


class ThreadQuery(BaseModel):
    post: Number
    page: Number
    player: tuple[str, ...]
    q: str
    after: Number
    before: Number


class NoteFields(BaseModel):
    seat: SeatNumber
    text: str
    was: tuple[str, ...]


class LabelFields(BaseModel):
    row: Number
    text: str
    was: tuple[str, ...]


@game_page
def thread(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.loaded.game
    asked = read(ThreadQuery, request.GET)
    if asked.post:
        return _go_to_post(viewer, asked.post)
    seats = [seat for seat in viewer.loaded.seats.values() if str(seat.number) in asked.player]
    query = markup.normalise(asked.q).strip()[:200]
    last = threads.page_of(game.last_post)
    number = min(max(asked.page or 1, 1), last)
    if seats or query:
        found = search.matching(game, seats, query, asked.after, asked.before)
    else:
        found = threads.page(game, number)
    context = {
        "found": found,
        "isolated": seats,
        "query": query,
        "page": number,
        "pages": sorted({1, last, *range(max(number - 2, 1), min(number + 2, last) + 1)}),
        "phases": game.phases.exclude(kind=Phase.Kind.WELCOME),
        "read_up_to": read_up_to(viewer),
    }
    return render(request, "thread.html", _live_context(Panels(request, viewer)) | context)


@game_page
def permalink(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    if not 1 <= number <= viewer.loaded.game.last_post:
        raise Http404
    return _go_to_post(viewer, number)


@game_page
def first_unread(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # A page's newest mark may still be on its way.
    on_the_page = whole_number(request.GET.get("read")) or 0
    return _go_to_post(viewer, max(read_up_to(viewer), on_the_page) + 1)


@require_POST
def mark_read(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    game = viewer.loaded.game
    if viewer.user:
        post = whole_number(request.POST.get("post")) or 0
        moment = whole_number(request.POST.get("moment")) or 0
        reading.mark_read(viewer.user, game, post, moment)
    return done(request, game.get_absolute_url())


@game_page
def quote(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    post = get_object_or_404(viewer.loaded.game.posts, number=number)
    if not post.is_quotable:
        raise Http404
    take(viewer.loaded.game.wording)  # it is posted, and mustn't show what an alias reads in
    text = markup.escape(announced(viewer.loaded, post)) if post.topic else post.text
    writer = author(viewer.loaded, post) or (None if post.is_official else post.user)
    name = writer.name if writer else gettext("Mod") if post.is_official else ""
    if post.kind == Post.Kind.HOST:
        name = gettext("The host")
    return JsonResponse({"text": markup.quote_of(name, post.number, text)})


@game_page
def count_at_post(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    post = get_object_or_404(threads.posts_of(viewer.loaded.game), number=number, phase__kind="day")
    context = {"post": post, "then": count_at(viewer.loaded, post)}
    return render(request, "count_at.html", Panels(request, viewer).context | context)


@game_page
def votes(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    panels = Panels(request, viewer)
    return render(request, "votes.html", _live_context(panels) | _votes(panels))


@game_page
def notebook(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """For a seat, all that it knows; for anyone, the story so far. A newcomer starts here."""
    panels = Panels(request, viewer)
    return render(request, "notebook.html", _live_context(panels) | _notebook(panels))


def catch_up(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    page = request.GET.get("page", "")
    panels = Panels(request, viewer)
    context = _live_context(panels)
    names = ["notices/unread", "graveyard/tab"]
    body = {"votes": _votes, "notebook": _notebook}.get(page)
    if body and whole_number(request.GET.get("drawn")) != context["live"]["cursors"]["drawn"]:
        context |= body(panels)
        names.append(f"reading/{page}")
        names += ["reading/taken_over"] if page == "notebook" else []
    return caught_up(panels, names, context)


def _live_context(panels: Panels) -> Json:
    """The page sends `drawn` back with its cursors, so it is redrawn only if the game has moved."""
    context = live_context(panels)
    cursors = context["live"]["cursors"]
    context["live"]["cursors"] = cursors | {"drawn": sum(cursors.values())}
    return context | {"asked_day": whole_number(panels.request.GET.get("day")) or ""}


def _votes(panels: Panels) -> Json:
    days = list(panels.game.phases.filter(kind=Phase.Kind.DAY))
    wanted = whole_number(panels.request.GET.get("day"))
    day = next((day for day in days if day.number == wanted), days[-1] if days else None)
    return {"days": days, "history": day and day_history(panels.loaded, day)}


def _notebook(panels: Panels) -> Json:
    viewer = panels.viewer
    loaded = viewer.loaded
    game = viewer.loaded.game
    notes = Note.objects.filter(user=viewer.user, about__game=game) if viewer.user else ()
    written = {note.about_id: note.text for note in notes}
    story = list(threads.posts_of(game).filter(topic__startswith=f"{loaded.variant.key}/"))
    labels = {}
    if viewer.user and not panels.hides_secrets:
        labels = dict(viewer.user.row_labels.filter(game=game).values_list("row", "text"))
    card = None if panels.hides_secrets else panels.card
    pages = pages_of_days(story, game.size)
    wanted = whole_number(panels.request.GET.get("day")) or 0
    with_the_day = (page for page in pages if page[0]["day"] <= wanted <= page[-1]["day"])
    mornings = next(with_the_day, pages[0] if pages else [])
    return {
        "story": story,
        "scoreboards": scoreboards(story, mornings, card, labels),
        "day_spans": [(page[0]["day"], page[-1]["day"]) for page in pages],
        "numbered_rows": numbered_rows(story, card, labels),
        "notes": [(seat, written.get(seat.pk, "")) for seat in loaded.seats.values()],
    }


@require_POST
def save_note(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    asked = read(NoteFields, request.POST)
    about = viewer.loaded.seats.get(asked.seat)
    if viewer.user is None or about is None:
        raise Http404
    try:
        reading.save_note(viewer.user, about, asked.text, asked.was)
    except reading.NoteChanged as changed:
        return _changed_elsewhere(request, changed)
    return done(request, reverse("notebook", args=[code]))


@require_POST
def save_row_label(request: HttpRequest, code: str) -> HttpResponse:
    viewer = viewer_for(request, code)
    asked = read(LabelFields, request.POST)
    if viewer.user is None:
        raise Http404
    game = viewer.loaded.game
    try:
        reading.save_row_label(viewer.user, game, asked.row or 0, asked.text, asked.was)
    except reading.NoteChanged as changed:
        return _changed_elsewhere(request, changed)
    return done(request, reverse("notebook", args=[code]))


def _changed_elsewhere(request: HttpRequest, changed: reading.NoteChanged) -> HttpResponse:
    if not is_scripted(request):
        advice = gettext("Reload the notebook to see it.")
        raise Refusal(changed.code, f"{changed} {advice}") from None
    # Translators: follows word that a note was changed on another device. Its text comes next.
    lead_in = gettext("There it says:")
    answer = {"problem": f"{changed} {lead_in}", "code": changed.code}
    return JsonResponse(answer | {"stored": changed.stored}, status=changed.status)


def _go_to_post(viewer: Viewer, number: int) -> HttpResponse:
    game = viewer.loaded.game
    number = max(min(number, game.last_post), 1)
    return redirect(
        f"{reverse('thread', args=[game.code])}?page={threads.page_of(number)}#post-{number}"
    )
