"""What groups hold about a person, for their export."""

from engine.fields import Json
from games.models import Group, User
from games.models.groups import Score


def groups_data(user: User) -> Json:
    place = ("group__code", "group__name", "name", "is_organiser", "coming", "joined_at")
    return {
        "member_of": list(user.memberships.values(*place)),
        "scores": list(user.scores.values("group__code", *Score.COUNTS)),
        "named_after_them": list(Group.objects.filter(named_after=user).values("code", "name")),
        "removed_from": list(Group.objects.filter(removed=user).values_list("code", flat=True)),
    }
