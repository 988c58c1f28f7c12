"""What the home page needs of groups."""

from django import template

from games.accounts.guests import former_guest
from games.groups.reads.games import planned_time
from games.groups.reads.lists import OwnGroup, groups_of

register = template.Library()
register.filter("planned_time", planned_time)


@register.simple_tag(takes_context=True)
def own_groups(context: template.Context) -> list[OwnGroup]:
    """With those of the guest that they were here before they signed in."""
    request = context["request"]
    if not request.user.is_authenticated:
        return []
    guest = former_guest(request.session)
    return groups_of([request.user, guest] if guest else [request.user])
