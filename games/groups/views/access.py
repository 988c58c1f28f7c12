"""Finding the group that a request is about, and passing what it asks through the door."""

from collections.abc import Callable
from typing import TypeVar

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext

from games import limits
from games.accounts.guests import former_guest
from games.groups.actions import door
from games.models import Group, Member, User
from games.refusals import Code, Refusal

R = TypeVar("R")


def group_for(request: HttpRequest, code: str) -> Group:
    """A group that is missing and one that is private look the same."""
    group = get_object_or_404(Group, code=code)
    if group.is_listed or is_member(request, group) or former_place(request, group):
        return group
    raise Http404


def organised_group(request: HttpRequest, code: str) -> Group:
    """For the organiser's pages. A write asks again, under the lock."""
    group = group_for(request, code)
    door.organiser(group, _user_of(request))
    return group


def is_member(request: HttpRequest, group: Group) -> bool:
    return group.members.filter(user=request.user.pk or 0).exists()


def former_place(request: HttpRequest, group: Group) -> Member | None:
    """The one that they had as a guest, before they signed in."""
    guest = former_guest(request.session)
    return group.members.filter(user=guest).first() if guest else None


def perform(
    request: HttpRequest,
    code: str,
    right: door.Right,
    work: Callable[[Group, User], R],
    limit: limits.Limit = limits.CHANGES,
) -> R:
    group_id = group_for(request, code).pk
    user = _user_of(request)
    return door.perform(group_id, user, right, lambda group: work(group, user), limit)


def _user_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise Refusal(Code.NOT_A_MEMBER, gettext("Join the group first, or sign in."))
    return request.user
