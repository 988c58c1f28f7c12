"""What a caller is to a group."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest

from games.api.access import acting_user, caller_for, caller_of
from games.api.calling import Caller
from games.models import ApiToken, Bridge, Group, Member, User
from games.refusals import Code, Forbidden


@dataclass
class Place:
    group: Group
    caller: Caller | None
    member: Member | None

    @property
    def bridge(self) -> Bridge | None:
        return self.caller.bridge if self.caller else None

    @property
    def is_inside(self) -> bool:
        return self.member is not None or self.bridge is not None

    @property
    def would_be_organiser(self) -> User:
        """A bridge that names no player speaks for whoever runs it."""
        assert self.caller is not None
        if self.bridge and not self.caller.outside_id:
            return self.caller.token.user
        return acting_user(self.caller)


def group_caller(request: HttpRequest) -> Caller:
    caller = caller_for(request, ApiToken.Purpose.PLAY)
    if caller.token.game_id:
        raise Forbidden(Code.WRONG_TOKEN, "This token is for one game, so it opens no group.")
    return caller


def place_in(request: HttpRequest, code: str, invite_key: str = "") -> Place:
    """A group that is missing and one that is private look the same."""
    caller = group_caller(request) if caller_of(request) else None
    group = Group.objects.filter(code=code).first()
    if group is None:
        raise Http404
    user = caller.user if caller else None
    place = Place(group, caller, group.members.filter(user=user).first() if user else None)
    if not (place.is_inside or group.is_listed or invite_key == group.invite_key):
        raise Http404
    return place


def place_inside(request: HttpRequest, code: str) -> Place:
    place = place_in(request, code)
    if not place.is_inside:
        raise Http404
    return place
