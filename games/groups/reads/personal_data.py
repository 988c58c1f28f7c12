"""What groups hold about a person, for their export."""

from django.db.models import Count

from engine.fields import Json
from games.models import Bridge, Group, OutsidePlayer, Score, User


def groups_data(user: User) -> Json:
    place = ("group__code", "group__name", "name", "is_organiser", "coming", "joined_at")
    bridges = Bridge.objects.filter(runner__user=user)
    outside = OutsidePlayer.objects.filter(user=user)
    brought = OutsidePlayer.objects.filter(runner=user).values("group__code")
    return {
        "member_of": list(user.memberships.values(*place)),
        "scores": list(user.scores.values("group__code", *Score.COUNTS)),
        "named_after_them": list(Group.objects.filter(named_after=user).values("code", "name")),
        "bridges": list(bridges.values("group__code", "outside_id", "memo")),
        "players_from_their_bridges": list(brought.annotate(players=Count("pk"))),
        "outside_ids": list(outside.values("group__code", "outside_id")),
        "removed_from": list(Group.objects.filter(removed=user).values_list("code", flat=True)),
    }
