"""The next game: its time, its reminder, and who is coming."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext

from engine.fields import Json
from games import zones
from games.groups.reads.games import open_game, planned_time
from games.models import Game, Group, Member, User, Webhook
from games.models.keys import new_code
from games.notices.delivery.saving import tell_members, withdraw_the_time
from games.paces import HOUR
from games.refusals import Code, Refusal

REMINDER = HOUR  # before the game
_FURTHEST = timedelta(days=366)


def set_time(group: Group, when: datetime | None, zone: str = "") -> None:
    """None calls the game off. Answers were about the old time, so they are asked for afresh."""
    now = timezone.now()
    zone = zone or group.time_zone or "UTC"
    if when == group.next_game_at:
        return
    _check_time(when, zone, now)
    is_replanned = group.next_game_at is not None and group.next_game_at > now
    withdraw_the_time(group)
    others = list(group.members.filter(is_organiser=False).values_list("user", flat=True))
    if when is None and is_replanned:
        tell_members(group, others, "game_called_off", _the_time(group))

    group.next_game_at = when
    group.time_zone = zone
    # For a game that is sooner than this, the notice of its time is reminder enough.
    group.remind_at = when - REMINDER if when and when - REMINDER > now else None
    group.next_game_code = group.next_game_code if is_replanned else new_code()
    group.times_moved = group.times_moved + 1 if is_replanned else 0
    group.save(
        update_fields=["next_game_at", "time_zone", "remind_at", "next_game_code", "times_moved"]
    )
    group.members.update(coming="")
    if when:
        topic = "game_moved" if is_replanned else "game_planned"
        tell_members(group, others, topic, _the_time(group))


def _check_time(when: datetime | None, zone: str, now: datetime) -> None:
    if zone not in zones.names():
        raise Refusal(
            Code.INVALID, gettext("Choose a time zone by its name, such as Europe/Paris.")
        )
    if when and when <= now:
        raise Refusal(
            Code.INVALID,
            gettext("That time has already passed, in the time zone {zone}.").format(zone=zone),
        )
    if when and when > now + _FURTHEST:
        raise Refusal(Code.INVALID, gettext("The next game can be at most a year away."))


def answer(group: Group, user: User, coming: str, seen: datetime | None = None) -> None:
    """`seen` is the time that they were answering about."""
    time = planned_time(group)
    if time is None:
        raise Refusal(Code.STALE, gettext("The next game has no time at present."))
    if seen not in (None, time):
        raise Refusal(
            Code.STALE, gettext("The time has changed. Look at the new one, and answer again.")
        )
    if coming not in Member.Coming.values:
        raise Refusal(Code.INVALID, gettext("Answer yes, maybe or no."))
    group.members.filter(user=user).update(coming=coming)


def remind(group: Group) -> None:
    """Once, and not if it is too late to be of use."""
    now = timezone.now()
    if group.remind_at is None or group.remind_at > now:
        return
    group.remind_at = None
    group.save(update_fields=["remind_at"])
    if group.next_game_at is None or group.next_game_at <= now:
        return
    game = open_game(group)
    if game and game.in_play and game.day_length < HOUR:  # they have begun early
        return
    expected = group.members.exclude(coming=Member.Coming.NO).values_list("user", flat=True)
    tell_members(group, expected, "reminder", _the_time(group))


def lobby_opened(group: Group, game: Game) -> None:
    """A new game of the group gets its webhook, from the first post on."""
    if group.webhook_address:
        start = {"address": group.webhook_address, "last_post": 0, "due_at": timezone.now()}
        Webhook.objects.get_or_create(game=game, defaults=start)


def _the_time(group: Group) -> Json:
    assert group.next_game_at is not None
    return {"at": group.next_game_at.isoformat(), "zone": group.time_zone or "UTC"}
