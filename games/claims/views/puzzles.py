"""The day's puzzle, those of earlier days, and the ladder of puzzles that teaches the board."""

from datetime import UTC, date, datetime, time, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import dateformat
from django.utils.translation import gettext, ngettext, pgettext
from django.views.decorators.http import require_safe

from engine.fields import Json
from engine.puzzles.levels import LADDER, WEEK
from engine.puzzles.puzzle import Puzzle
from games.claims.pages.board import BoardPage
from games.claims.pages.puzzle import PuzzlePage
from games.claims.reads import puzzles
from games.claims.reads.edits import edits_in
from games.languages import theme_query
from games.pages.panels import reachable_site
from games.pages.previews import LinkPreview
from games.views.access import who_is_asking
from games.views.home import take_theme_asked_for

_DAY = timedelta(days=1)


@require_safe
def daily(request: HttpRequest, written: str = "") -> HttpResponse:
    take_theme_asked_for(request)
    today = puzzles.today()
    try:
        day = date.fromisoformat(written) if written else today
    except ValueError:
        raise Http404 from None
    if not puzzles.is_open(day):
        return render(request, "claims/puzzle/closed.html", {"is_to_come": day > today}, status=404)
    puzzle = puzzles.daily(day)
    # Forms lead to the dated address, so that midnight can't swap the puzzle under a guess.
    path = reverse("puzzle-of", args=[day.isoformat()])
    context = _playing(request, puzzle, path) | {
        "shared_as": _preview(day, puzzle.level.players),
        "day": day,
        "today": today,
        "next_at": datetime.combine(today + _DAY, time(), UTC),
        "week": [(near, WEEK[near.weekday()].grade_title) for near in _week_around(day, today)],
    }
    context["result"] = render_to_string("claims/puzzle/result.txt", context).strip()
    return render(request, "claims/puzzle/daily.html", context)


@require_safe
def lesson(request: HttpRequest, number: int = 1) -> HttpResponse:
    take_theme_asked_for(request)
    keys = dict(enumerate(LADDER, 1))
    if number not in keys:
        raise Http404
    key = keys[number]
    path = reverse("puzzle-lesson", args=[number])
    return render(
        request,
        "claims/puzzle/lesson.html",
        {
            **_playing(request, puzzles.lesson(key), path, names_suspects=key == "suspects"),
            "step": key,
            "number": number,
            "numbers": list(keys),
        },
    )


def _preview(day: date, players: int) -> LinkPreview:
    written = dateformat.format(day, pgettext("date format", "j F Y"))
    return LinkPreview(
        gettext("Who is lying? The Quantum Mafia puzzle of {date}").format(date=written),
        ngettext(
            "{count} player, a scoreboard and one lie. Can you find it?",
            "{count} players, a scoreboard and one lie. Can you find it?",
            players,
        ).format(count=players),
    )


def _playing(request: HttpRequest, puzzle: Puzzle, path: str, names_suspects: bool = False) -> Json:
    page = PuzzlePage(puzzle, request.GET)
    keeps = theme_query() | page.guess_fields
    context = {
        "page": page,
        "keeps": keeps,
        "level": puzzle.level,
        "path": path,
        "link": reachable_site(request) + path,
    }
    if puzzle.level.is_by_sums:
        return context
    shown = BoardPage(
        page.board.edited(edits_in(puzzle.history, request.GET)),
        url=path,
        asker=who_is_asking(request),
        keeps=keeps,
        shows_changes=names_suspects or page.is_over,
        estimates_rows=False,
    )
    return context | {"shown": shown}


def _week_around(day: date, today: date) -> list[date]:
    """Seven open days, with this one as near the middle as can be."""
    last = min(max(day + 3 * _DAY, puzzles.first_open() + 6 * _DAY), today)
    return [last - back * _DAY for back in range(6, -1, -1)]
