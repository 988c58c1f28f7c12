"""Starting a group, getting into one, and leaving."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from games import limits
from games.groups.actions import door, founding, members
from games.groups.reads.lists import listed_groups
from games.groups.views.access import former_place, group_for, is_member, perform
from games.models import Group, User
from games.pages.previews import is_making_a_preview
from games.refusals import Code, Refusal
from games.views.access import as_user_or_new_guest, done
from games.views.keyed_links import keyed

_LISTED_ON_A_PAGE = 30


def groups(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        listed = Paginator(listed_groups(), _LISTED_ON_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "groups/list.html", {"listed": listed})
    name = request.POST.get("name", "")

    def start(user: User) -> Group:
        limits.GROUPS.spend(user.pk)
        return founding.create_group(user, request.POST.get("group_name", ""), name)

    return done(request, as_user_or_new_guest(request, name, start).get_absolute_url(), go=True)


@keyed
def link(request: HttpRequest, key: str) -> HttpResponse:
    group = Group.objects.filter(invite_key=key).first()
    if group is None:
        if request.method == "POST":
            raise _link_gone()
        return render(request, "groups/link_gone.html", status=404)
    if request.method == "POST":
        return _join(request, group, key)
    if is_making_a_preview(request):
        return render(request, "base.html")
    if is_member(request, group) or former_place(request, group):
        return redirect(group)
    return render(request, "groups/invitation.html", {"group": group})


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    """A listed group needs no link."""
    return _join(request, group_for(request, code))


def _join(request: HttpRequest, found: Group, key: str = "") -> HttpResponse:
    name = request.POST.get("name", "")

    def is_let_in(group: Group, user: User) -> None:
        if not (group.is_listed or group.invite_key == key):
            raise _link_gone()

    def enter(user: User) -> None:
        door.perform(found.pk, user, is_let_in, lambda group: members.add_member(group, user, name))

    as_user_or_new_guest(request, name, enter)
    return done(request, found.get_absolute_url(), go=True)


def _link_gone() -> Refusal:
    return Refusal(
        Code.LINK_GONE, gettext("This way in has been closed. Ask a member for the group's link.")
    )


@require_POST
def take_over(request: HttpRequest, code: str) -> HttpResponse:
    def move(group: Group, user: User) -> None:
        if place := former_place(request, group):
            members.take_over(group, place.user, user)

    perform(request, code, door.anyone, move)
    return redirect("group", code)


@require_POST
def leave(request: HttpRequest, code: str) -> HttpResponse:
    perform(request, code, door.anyone, members.leave)
    messages.success(request, gettext("You have left the group."))
    return redirect("home")
