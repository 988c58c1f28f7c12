"""After the end, everything opens. An uploaded record gets the same pages, without a thread."""

import re
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, gettext_noop

from engine import RecordError, RuleError
from engine.fields import Json
from engine.records import MAX_RECORD_BYTES, TOO_LARGE
from engine.verification import not_covered
from games.actions.fields import whole_number
from games.callers import address_of
from games.jobs.uploads import keep_upload
from games.models import Upload
from games.pages.cast import cast_of
from games.pages.history import earlier_holders, posts_by_step
from games.pages.originals import compare_with_original
from games.pages.panels import Panels
from games.pages.replays import as_csv
from games.pages.thread_file import pieces_of
from games.reads import threads
from games.reads.loaded import LoadedGame
from games.reads.records import playable_record
from games.reads.replays import Replay, TooLongToShow, replay_of_game, replay_of_upload
from games.reads.visibility import Viewer
from games.refusals import Code, Refusal
from games.templatetags.lists import as_names
from games.views.access import Answer, game_page
from games.views.streaming import streamed

_WORLDS_ON_A_PAGE = 25
_MOST_CLAIMS = 12
_MOST_CHART_POINTS = 1000  # with more, the charts are drawn only for those who ask
_NO_RECORD = gettext_noop("This game was over before play began, so it has no record.")


@game_page
def replay(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    loaded = viewer.loaded
    context: Json
    if played := _replay_if_any(viewer):
        context = _stepping(request, played, loaded)
        span = posts_by_step(loaded, played.review["steps"])[context["at"]]
    else:
        context = {}
        span = range(1, loaded.game.last_post + 1)
    posts = threads.posts_of(loaded.game).filter(number__gte=span.start, number__lt=span.stop)
    found = list(posts[: threads.PAGE + 1])
    context |= {"posts": found[: threads.PAGE], "next_post": found[threads.PAGE :]}
    context["replaced"] = earlier_holders(loaded)
    return _page(request, "replay.html", Panels(request, viewer).context | context)


@game_page
def worlds(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = _browsing(request, _replay_of(viewer), viewer.loaded)
    return _page(request, "worlds.html", Panels(request, viewer).context | context)


@game_page
def log(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.loaded.game
    if not game.is_over:
        raise Http404
    context = {"entries": game.audit.select_related("user", "seat")}
    return render(request, "audit_log.html", Panels(request, viewer).context | context)


@game_page
def record_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    record = playable_record(_finished(viewer))
    if record is None:
        raise Refusal(Code.NOT_FOUND, gettext(_NO_RECORD))
    options = {"indent": 1, "ensure_ascii": False}
    return _download(viewer, "json", JsonResponse(record, json_dumps_params=options))


@game_page
def table_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    response = HttpResponse(as_csv(_replay_of(viewer)), "text/csv; charset=utf-8")
    return _download(viewer, "csv", response)


@game_page
def thread_file(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    loaded = viewer.loaded
    if not loaded.game.is_over:
        raise Http404
    return _download(viewer, "html", streamed(request, pieces_of(loaded)))


def upload(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "upload.html")
    file = request.FILES.get("record")
    if file is None:
        return render(request, "upload.html", {"problem": "no_file"}, status=400)
    try:
        kept = keep_upload(file.read(MAX_RECORD_BYTES + 1), address_of(request))
    except TooLongToShow:
        refused = {"problem": "too_long"}
    except RecordError as error:
        refused = {"problem": "invalid", "fault": str(error)}
    else:
        return redirect("uploaded", kept.code)
    return render(request, "upload.html", refused, status=400)


def upload_too_large(request: HttpRequest) -> HttpResponse:
    """Shown in place of an upload that was turned away unread."""
    refused = {"problem": "invalid", "fault": gettext(TOO_LARGE)}
    return render(request, "upload.html", refused, status=413)


def uploaded(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, "replay.html", _stepping(request, _uploaded(code)))


def uploaded_worlds(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, "worlds.html", _browsing(request, _uploaded(code)))


def _finished(viewer: Viewer) -> LoadedGame:
    if not (viewer.loaded.game.is_over and viewer.loaded.phase):
        raise Http404
    return viewer.loaded


def _replay_if_any(viewer: Viewer) -> Replay | None:
    try:
        return replay_of_game(_finished(viewer))
    except RecordError as error:
        where = reverse("record-file", args=[viewer.loaded.game.code])
        message = gettext("{reason} Its record is at {address}")
        raise Refusal(Code.TOO_LONG, message.format(reason=_reason(error), address=where)) from None


def _reason(error: RecordError) -> str:
    if isinstance(error, TooLongToShow):
        return gettext(
            "This game is too long to show here; use `quantum-mafia replay` on your own computer."
        )
    return error.sentence


def _replay_of(viewer: Viewer) -> Replay:
    if played := _replay_if_any(viewer):
        return played
    raise Refusal(Code.NOT_FOUND, gettext(_NO_RECORD))


def _uploaded(code: str) -> Replay:
    try:
        return replay_of_upload(bytes(get_object_or_404(Upload, code=code).packed))
    except RecordError as error:  # it was accepted by an earlier version
        raise Refusal(Code.TOO_LONG, _reason(error)) from None


def _stepping(request: HttpRequest, replay: Replay, loaded: LoadedGame | None = None) -> Json:
    steps = replay.review["steps"]
    seat = whole_number(request.GET.get("seat"))
    at = min(max(whole_number(request.GET.get("step")) or 0, 0), len(steps) - 1)
    is_short = len(steps) * len(replay.names) <= _MOST_CHART_POINTS
    return {
        "replay": replay,
        "review": replay.review,
        "at": at,
        "step": steps[at],
        "is_last": at == len(steps) - 1,
        "chosen_seat": seat if seat in range(len(replay.names)) else None,
        "has_charts": is_short or "charts" in request.GET,
        "original": None if loaded else compare_with_original(replay),
        "not_covered": not_covered(),
        "shown_names": as_names(replay.names),
        "replay_cast": cast_of(replay.names, loaded),
        "parts": f"variants/{replay.variant.key}/",
    }


def _browsing(request: HttpRequest, replay: Replay, loaded: LoadedGame | None = None) -> Json:
    context = _stepping(request, replay, loaded)
    sent = request.GET
    pairs = zip(sent.getlist("who")[:_MOST_CLAIMS], sent.getlist("is"), strict=False)
    seats = {str(seat): seat for seat in range(len(replay.names))}
    claims = [(seats[who], claim) for who, claim in pairs if who in seats]
    typed = sent.get("page", "1").replace(",", "").strip()
    page = max(int(typed), 1) if re.fullmatch(r"[0-9]{1,120}", typed) else 1
    if not replay.variant.worlds_left(replay.review):
        raise Http404
    state = replay.state_at(context["at"])

    def browse(page: int) -> Json:
        try:
            first = (page - 1) * _WORLDS_ON_A_PAGE
            found = replay.variant.browse(state, claims, first, _WORLDS_ON_A_PAGE)
        except RuleError as error:
            raise Refusal(Code.AGAINST_THE_RULES, error.sentence) from None
        if found is None:
            raise Http404
        return found

    found = browse(page)
    pages = max(-(-found["total"] // _WORLDS_ON_A_PAGE), 1)
    if page > pages:
        page = pages
        found = browse(page)
    supposed = [
        {"who": who, "is": claim, "without": _asking(context["at"], claims[:n] + claims[n + 1 :])}
        for n, (who, claim) in enumerate(claims)
    ]
    return context | {
        "found": found,
        "claims": supposed,
        "may_suppose_more": len(claims) < _MOST_CLAIMS,
        "page": page,
        "pages": pages,
    }


def _asking(step: int, claims: list[tuple[int, str]]) -> str:
    query = {"step": [step], "who": [who for who, _ in claims], "is": [each for _, each in claims]}
    return "?" + urlencode(query, doseq=True)


def _page(request: HttpRequest, template: str, context: Json) -> HttpResponse:
    # An uploaded name may hold half of a surrogate pair, which UTF-8 has no bytes for.
    return HttpResponse(render_to_string(template, context, request).encode("utf-8", "replace"))


def _download(viewer: Viewer, extension: str, response: Answer) -> Answer:
    name = f"quantum-mafia-{viewer.loaded.game.code}.{extension}"
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response
