"""A private turn on a shared device.

A turn's address shows only "Hand the phone to Ada". Her tap leaves a ticket in the session, and the
next load of that address spends it. So Back, a reload and a copied link all lead to the question.
"""

from datetime import timedelta
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from engine.fields import Json
from games.actions.play import turns
from games.models import Seat, User
from games.pages.panels import Panels
from games.pages.turns import Round, turn_questions
from games.reads.devices import has_secret_forms, sharers, turns_due
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer, name_only_viewer
from games.refusals import Refusal
from games.views.access import game_page, viewer_for
from games.views.fields import read

_TICKET = "turn"
_TICKET_LASTS = timedelta(seconds=20)  # if its page never loaded, the phone may have been passed on


@game_page
def turn(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    loaded = viewer.loaded
    ticket = request.session.pop(_TICKET, None)
    try:
        user, seat = sharer(viewer, number)
    except Http404:  # the seat may have been handed on
        return redirect(loaded.game)
    if not loaded.game.in_play:
        return redirect(loaded.game)
    context = {"who": seat, "round": Round(loaded, user.pk)}
    if ticket and ticket["seat"] == seat.pk and timezone.now().timestamp() < ticket["until"]:
        player = name_only_viewer(loaded, seat) if seat.is_name_only else viewer
        context |= _secrets(Panels(request, player, in_private=True), ticket)
    public = {"loaded": loaded, "game": loaded.game, "phase": loaded.phase}
    return render(request, "device/turn.html", public | context)


@require_POST
def show(request: HttpRequest, code: str, number: int) -> HttpResponse:
    _, seat = sharer(viewer_for(request, code), number)
    return to_secrets(request, code, seat)


@require_POST
def choose(request: HttpRequest, code: str, number: int) -> HttpResponse:
    viewer = viewer_for(request, code)
    user, seat = sharer(viewer, number)
    asked: Any = read(turns.choose_for.fields, request.POST, seat=number)
    try:
        update, _ = turns.choose_for.perform(viewer.loaded.game.pk, user, asked)
    except Refusal as refusal:
        is_current = viewer.loaded.phase is not None and viewer.loaded.phase.index == asked.phase
        refused = asked.choice if is_current else None
        return to_secrets(request, code, seat, problem=str(refusal), refused=refused)
    return pass_on(update, user) if asked.lock else to_secrets(request, code, seat)


@require_POST
def end(request: HttpRequest, code: str, number: int) -> HttpResponse:
    viewer = viewer_for(request, code)
    user, _ = sharer(viewer, number)
    asked = read(turns.end_turn.fields, request.POST, seat=number)
    update, _ = turns.end_turn.perform(viewer.loaded.game.pk, user, asked)
    return pass_on(update, user)


def sharer(viewer: Viewer, number: int) -> tuple[User, Seat]:
    seat = viewer.loaded.seats.get(number)
    if viewer.user is None or seat is None or seat not in sharers(viewer.loaded, viewer.user.pk):
        raise Http404
    return viewer.user, seat


def to_secrets(request: HttpRequest, code: str, seat: Seat, **more: object) -> HttpResponse:
    until = (timezone.now() + _TICKET_LASTS).timestamp()
    request.session[_TICKET] = {"seat": seat.pk, "until": until, **more}
    return redirect("turn", code, seat.number)


def pass_on(loaded: LoadedGame, device_owner: User) -> HttpResponse:
    """The one device's own page asks for the next player, after any moments."""
    due = [] if loaded.game.kind.is_passed_round else turns_due(loaded, device_owner.pk)
    return redirect("turn", loaded.game.code, due[0].number) if due else redirect(loaded.game)


def _secrets(panels: Panels, ticket: Json) -> Json:
    form = panels.submission if has_secret_forms(panels.loaded) else None
    context = panels.context | {"is_shown": True, "problem": ticket.get("problem")}
    context["draft"] = ticket.get("draft")  # of a claim
    if form and not form.locked and form.phase.is_open:
        questions = turn_questions(panels.loaded, form, ticket.get("refused"))
        is_first = form.phase.index == 1 and not (form.choices or ticket.get("problem"))
        is_first = is_first and not panels.game.kind.opens_with_a_lesson
        context |= {"submission": form, "questions": questions, "is_first": is_first}
    return context
