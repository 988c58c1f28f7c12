"""Making a group, and naming it."""

from django.db import transaction
from django.utils.translation import gettext, ngettext

from games.groups.actions.members import add_member
from games.models import Group, User
from games.names import one_line
from games.refusals import Code, Refusal

MAX_NAME = 60


@transaction.atomic
def create_group(organiser: User, name: str = "", own_name: str = "") -> Group:
    """With no name, it is named after its organiser. The caller spends `limits.GROUPS`."""
    name = clean_group_name(name)
    group = Group.objects.create(
        name=name or gettext("{name}'s group").format(name=own_name or organiser),
        named_after=None if name else organiser,
    )
    add_member(group, organiser, own_name)
    return group


def clean_group_name(typed: str) -> str:
    name = one_line(typed)
    if len(name) > MAX_NAME:
        raise Refusal(
            Code.TOO_LONG,
            ngettext(
                "A group's name has at most {most} character, and this has {length}.",
                "A group's name has at most {most} characters, and this has {length}.",
                MAX_NAME,
            ).format(most=MAX_NAME, length=len(name)),
        )
    return name
