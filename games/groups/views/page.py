"""A group's own page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.groups.pages.group_page import GroupPage
from games.groups.views.access import former_place, group_for
from games.links import sendable, works_only_here
from games.models import User
from games.pages.panels import reachable_site


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    group = group_for(request, code)
    asked = request.GET.get("page", "")
    number = int(asked) if asked.isdecimal() and len(asked) < 6 else 1
    shown = GroupPage(group, request.user if isinstance(request.user, User) else None, number or 1)
    context: dict[str, object] = {
        "group": group,
        "page": shown,
        "former_place": former_place(request, group),
    }
    if shown.own:
        site = reachable_site(request)
        context["link"] = site + sendable(reverse("group-link", args=[group.invite_key]))
        context["only_this_computer"] = works_only_here(site)
    return render(request, "groups/page.html", context)
