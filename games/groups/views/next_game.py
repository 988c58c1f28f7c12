"""Planning the next game, answering, and opening its lobby."""

from datetime import datetime

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.groups.actions import door, next_game
from games.groups.actions.lobby import open_lobby
from games.groups.delivery import calendar_of
from games.groups.reads.games import planned_time
from games.groups.views.access import group_for, organised_group, perform
from games.groups.views.forms import TimeForm
from games.models import Group, User
from games.pages.panels import reachable_site
from games.refusals import Code, Refusal
from games.views.access import done


@require_POST
def play(request: HttpRequest, code: str) -> HttpResponse:
    game = perform(request, code, door.member, open_lobby, limits.GAMES)
    return done(request, game.get_absolute_url(), go=True)


def time(request: HttpRequest, code: str) -> HttpResponse:
    group = organised_group(request, code)
    form = TimeForm(group, request.POST if request.method == "POST" else None)

    def plan(locked: Group, _: User) -> None:
        next_game.set_time(locked, form.moment, form.cleaned_data["time_zone"])

    if form.is_valid():
        try:
            perform(request, code, door.organiser, plan, limits.GROUP_TIMES)
            return redirect(group)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context = {"group": group, "form": form}
    return render(request, "groups/time.html", context, status=400 if form.errors else 200)


@require_POST
def call_off(request: HttpRequest, code: str) -> HttpResponse:
    perform(request, code, door.organiser, lambda group, _: next_game.set_time(group, None))
    return redirect("group", code)


@require_POST
def answer(request: HttpRequest, code: str) -> HttpResponse:
    def say(group: Group, user: User) -> None:
        try:
            seen = datetime.fromisoformat(request.POST.get("seen", ""))
        except ValueError:
            raise Refusal(
                Code.STALE, gettext("Reload the group's page, and answer again.")
            ) from None
        next_game.answer(group, user, request.POST.get("coming", ""), seen)

    perform(request, code, door.member, say)
    return redirect("group", code)


@require_safe
def calendar_file(request: HttpRequest, code: str) -> HttpResponse:
    group = group_for(request, code)
    when = planned_time(group)
    if when is None:
        raise Http404
    calendar = calendar_of(group, when, reachable_site(request) + group.get_absolute_url())
    response = HttpResponse(calendar, content_type="text/calendar; charset=utf-8")
    response["Content-Disposition"] = 'attachment; filename="quantum-mafia.ics"'
    return response
