"""A bridge's player becomes a member by the first request that gives them a place."""

from django.http import HttpRequest

from games.api.access import acting_user, caller_of
from games.api.calling import Caller
from games.groups.actions.bridges import enrol
from games.models import FormerPlayer, Game, Member
from games.names import numbered_if_taken


def enrolled(caller: Caller, name: str) -> Member:
    """From here on, the request is theirs."""
    assert caller.bridge is not None
    if not caller.outside_id:
        acting_user(caller)  # which refuses
    member = enrol(caller.bridge, caller.outside_id, name)
    caller.user = member.user
    return member


def name_at_table(request: HttpRequest, code: str, typed: str) -> str:
    """As it was typed, but for a bridge's player, who is never refused for their name."""
    caller = caller_of(request)
    if caller is None or caller.bridge is None:
        return typed
    member = enrolled(caller, typed)
    game = Game.objects.get(code=code)
    # Someone who came by the game's own link may have their name.
    held = FormerPlayer.objects.filter(seat__game=game)
    others = [rows.exclude(user=member.user) for rows in (game.seats, game.waiting, held)]
    return numbered_if_taken(member.name, [row.name for rows in others for row in rows])
