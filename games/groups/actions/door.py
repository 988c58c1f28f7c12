"""The way in for what a person asks of a group: a limit, the lock, and then their right."""

from collections.abc import Callable
from typing import TypeVar

from django.utils.translation import gettext

from games import limits
from games.groups.actions.locking import locked
from games.locks import transactions
from games.models import Group, User
from games.refusals import Code, Refusal

R = TypeVar("R")
Right = Callable[[Group, User], None]


def anyone(group: Group, user: User) -> None:
    """Anyone who has found the group. The action may ask more of them."""


def member(group: Group, user: User) -> None:
    if not group.members.filter(user=user).exists():
        raise Refusal(Code.NOT_A_MEMBER, gettext("Only a member of this group can do that."))


def organiser(group: Group, user: User) -> None:
    if not group.members.filter(user=user, is_organiser=True).exists():
        raise Refusal(Code.NOT_THE_ORGANISER, gettext("Only the group's organiser can do that."))


def perform(
    group_id: int,
    user: User,
    right: Right,
    work: Callable[[Group], R],
    limit: limits.Limit = limits.CHANGES,
) -> R:
    def attempt() -> R:
        with locked(group_id) as group:
            right(group, user)
            return work(group)

    limit.spend(user.pk)  # first, as the rollback would forget a refused try
    return transactions.write(attempt)
