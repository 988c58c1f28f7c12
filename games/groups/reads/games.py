"""A group's games, and who may see each."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import FormerPlayer, Game, Group, Member, Moderator, Seat
from games.paces import HOUR
from games.reads.settings import Settings

_TIME_STANDS = 3 * HOUR  # after it has come, if no game has started


def open_game(group: Group) -> Game | None:
    """The one that is in its lobby or in play."""
    statuses = (Game.Status.LOBBY, Game.Status.PLAYING)
    return group.games.filter(ended_at=None, status__in=statuses).order_by("-pk").first()


def usual_settings(group: Group) -> Settings | None:
    """Those that the organiser has saved, if any."""
    return Settings.model_validate(group.settings) if group.settings else None


def planned_time(group: Group) -> datetime | None:
    """The next game's. Without one, the members' answers count for nothing."""
    time = group.next_game_at
    now = timezone.now()
    if time is None or time > now:
        return time
    playing = Q(ended_at=None, status=Game.Status.PLAYING)
    played = Q(ended_at__gt=time, status=Game.Status.ENDED)
    is_awaited = now < time + _TIME_STANDS and not group.games.filter(playing | played).exists()
    return time if is_awaited else None


def opens_to_member(game: Game, user_id: int | None) -> bool:
    if game.group_id is None or game.predates_group or user_id is None:
        return False
    return Member.objects.filter(group=game.group_id, user=user_id).exists()


def games_seen_by(group: Group, user_id: int | None, is_member: bool) -> QuerySet[Game]:
    """Each of them opens for this person."""
    seen = Q(is_public=True)
    if is_member:
        seen |= Q(predates_group=False)
    if user_id is not None:
        seen |= Q(host=user_id)
        seen |= Q(Exists(Seat.objects.filter(game=OuterRef("pk"), user=user_id)))
        seen |= Q(Exists(FormerPlayer.objects.filter(seat__game=OuterRef("pk"), user=user_id)))
        seen |= Q(Exists(Moderator.objects.filter(game=OuterRef("pk"), user=user_id)))
    return group.games.filter(seen)
