"""An organiser makes the token of the group's bridge, or sends the bridge away."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games.groups.actions import bridges, door
from games.groups.views.access import perform
from games.models import Group, User
from games.views.tokens import shown_once


@require_POST
def make_token(request: HttpRequest, code: str) -> HttpResponse:
    def make(group: Group, user: User) -> str:
        return bridges.new_token(group, group.members.get(user=user))

    return shown_once(perform(request, code, door.organiser, make))


@require_POST
def remove(request: HttpRequest, code: str) -> HttpResponse:
    perform(request, code, door.organiser, lambda group, _: bridges.remove_bridge(group))
    messages.success(request, gettext("The bridge can no longer reach this group."))
    return redirect("manage-group", code)
