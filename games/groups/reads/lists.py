"""Lists of groups: a person's own, and those that anyone may join."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, OuterRef, QuerySet, Subquery

from games.groups.reads.games import planned_time
from games.models import Game, Group, Member, User


@dataclass(frozen=True)
class OwnGroup:
    member: Member
    time: datetime | None
    status: str | None  # of its open game


def groups_of(people: list[User]) -> list[OwnGroup]:
    """Those with a game under way first, and then by the time of the next."""
    under_way = Game.objects.filter(group=OuterRef("group"), ended_at=None).order_by("-pk")
    members = Member.objects.filter(user__in=people).select_related("group")
    own = [
        OwnGroup(member, planned_time(member.group), member.status)
        for member in members.annotate(status=Subquery(under_way.values("status")[:1]))
    ]
    return sorted(own, key=lambda each: (not each.status, not each.time, each.time or 0))


def listed_groups() -> QuerySet[Group]:
    """The largest first."""
    listed = Group.objects.filter(is_listed=True).annotate(size=Count("members"))
    return listed.order_by("-size", "pk")
