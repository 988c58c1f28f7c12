"""Whom a token acts as: its owner, or for a bridge the outside player that the request names.

A bridge is confined here, before any route runs, so a new route is shut to it unless it is
under one of its groups or their games.
"""

import re
from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.utils.translation import gettext

from games.accounts.guests import BANNED
from games.callers import OUTSIDE_ID_HEADER, OUTSIDE_ID_PATTERN, outside_id_of
from games.models import ApiToken, Bridge, Game, User
from games.reads.bridges import bridges_of, players_of
from games.refusals import Code, Forbidden, Refusal

_WITHIN = re.compile(r"/api/v1/(?P<kind>games|groups)/(?P<code>[^/]+)(?P<rest>/.*)?")
_OPEN_TO_ANY_BRIDGE = ("/api/v1/groups", "/api/v1/me", "/api/v1/variants")


@dataclass
class Caller:
    token: ApiToken
    user: User | None  # None for a bridge that names nobody whom it has seated
    bridge: Bridge | None = None
    outside_id: str = ""
    invite_key: str = ""  # a bridge needs no invitation to its group's games


def caller_with(token: ApiToken, request: HttpRequest) -> Caller:
    outside_id = outside_id_of(request)
    if not token.is_for_a_bridge:
        if outside_id:  # or the owner's own seat would act for a stranger
            problem = f"Only a token for a bridge takes the header {OUTSIDE_ID_HEADER}."
            raise Forbidden(Code.WRONG_TOKEN, problem)
        return Caller(token, token.user)
    if outside_id and not re.fullmatch(OUTSIDE_ID_PATTERN, outside_id):
        problem = "An outside id is 1 to 100 printable ASCII characters, with no spaces."
        raise Refusal(Code.INVALID, problem)
    if request.path_info in _OPEN_TO_ANY_BRIDGE:
        return Caller(token, None)
    bridge, invite_key = _place_of(token, request.path_info)
    return Caller(token, _player(bridge, outside_id), bridge, outside_id, invite_key)


def _place_of(token: ApiToken, path: str) -> tuple[Bridge, str]:
    within = _WITHIN.fullmatch(path)
    if within is None or within["rest"] == "/play-again":
        raise Forbidden(Code.WRONG_TOKEN, "A bridge's token works only within its groups.")
    bridges = bridges_of(token)
    if within["kind"] == "groups":
        bridge = bridges.filter(group__code=within["code"]).first()
        invite_key = ""
    else:
        games = Game.objects.filter(code=within["code"], predates_group=False)
        group_id, invite_key = games.values_list("group", "invite_key").first() or (None, "")
        bridge = bridges.filter(group=group_id).first() if group_id else None
    if bridge is None:
        raise Http404
    return bridge, invite_key


def _player(bridge: Bridge, outside_id: str) -> User | None:
    if not outside_id:
        return None
    player = players_of(bridge).filter(outside_id=outside_id).select_related("user").first()
    if player and not player.user.is_active:
        raise Refusal(Code.ACCOUNT_GONE, gettext(BANNED))
    return player.user if player else None
