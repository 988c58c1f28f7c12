"""Who is in a group."""

from games import limits
from games.actions.seats.departures import check_still_here
from games.models import Group, Member, User
from games.names import MAX_LENGTH, clean_name, look_alike
from games.refusals import Code, Refusal


def add_member(group: Group, user: User, name: str = "", numbered: bool = False) -> Member:
    """A member stays as they are. With `numbered`, a name that is taken gets a number."""
    check_still_here(user)
    members = list(group.members.all())
    if already := next((member for member in members if member.user_id == user.pk), None):
        return already
    if group.removed.filter(pk=user.pk).exists():
        raise Refusal(Code.BARRED, "The organiser has removed you from this group.")
    if len(members) >= limits.MEMBERS_PER_GROUP:
        raise Refusal(
            Code.GROUP_FULL,
            f"A group has at most {limits.MEMBERS_PER_GROUP} members, and this one is full.",
        )
    name = _free_name(clean_name(name or user.name), [other.name for other in members], numbered)
    return group.members.create(user=user, name=name, is_organiser=not members)


def _free_name(name: str, taken: list[str], numbered: bool) -> str:
    twin = look_alike(name, taken)
    if twin is None:
        return name
    if not numbered:
        raise Refusal(
            Code.NAME_TAKEN,
            f"“{name}” is too like “{twin}”, who is in this group. Choose another name.",
        )
    stem = name[: MAX_LENGTH - 4].rstrip()
    others = (f"{stem} {number}" for number in range(2, 1000))
    return next(other for other in others if not look_alike(other, taken))
