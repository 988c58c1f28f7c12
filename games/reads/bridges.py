"""Which bridge a game or a token has, and whom it acts for."""

from django.db.models import QuerySet

from games.models import ApiToken, Bridge, Game, OutsidePlayer, Seat


def bridges_of(token: ApiToken) -> QuerySet[Bridge]:
    """Those that a token for a bridge works in."""
    bridges = Bridge.objects.filter(runner__user=token.user_id).select_related("group", "runner")
    return bridges.filter(pk=token.bridge_id) if token.bridge_id else bridges


def players_of(bridge: Bridge) -> QuerySet[OutsidePlayer]:
    return OutsidePlayer.objects.filter(group=bridge.group_id, runner=bridge.runner.user_id)


def bridge_of(game: Game) -> Bridge | None:
    if game.group_id is None or game.predates_group:
        return None
    return Bridge.objects.filter(group=game.group_id).select_related("runner__user").first()


def plays_in_a_chat(seat: Seat) -> bool:
    """Then the site doesn't hear them talk."""
    if seat.game.group_id is None or seat.user_id is None:
        return False
    return OutsidePlayer.objects.filter(user=seat.user_id).exists()
