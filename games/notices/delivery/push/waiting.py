"""Pushes that are still to be sent."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from engine.fields import Json
from games.models import Notice, Push, PushSubscription, User
from games.notices.reads.preferences import channels_for
from games.notices.reads.topics import TOPICS
from games.reads.loaded import LoadedGame

# Time for a page that someone is looking at to show the notice, and call its pushes off.
HEAD_START = timedelta(seconds=3)


def is_wanted(user: User, notice: Notice) -> bool:
    return user.is_active and "browser" in channels_for(user, TOPICS[notice.topic].kind)


def queue_pushes(notices: list[Notice]) -> None:
    subscriptions = PushSubscription.objects.filter(user__in={each.user_id for each in notices})
    Push.objects.bulk_create(
        Push(subscription=subscription, notice=notice, due_at=notice.created_at + HEAD_START)
        for subscription in subscriptions.select_related("user")
        for notice in notices
        if notice.user_id == subscription.user_id and is_wanted(subscription.user, notice)
    )


def pushes_of(user: User, loaded: LoadedGame, topic: str, data: Json) -> list[str]:
    """Those that would repeat what a page is about to say."""
    waiting = loaded.of_user(user.pk, _pushes_about, topic) or []
    return [pk for pk, told in waiting if told == data]


def _pushes_about(
    loaded: LoadedGame, users: Collection[int], topic: str
) -> dict[int, list[tuple[str, Json]]]:
    pushes = Push.objects.filter(
        notice__user__in=users, notice__game=loaded.game, notice__topic=topic
    )
    waiting = defaultdict(list)
    for user, pk, told in pushes.values_list("notice__user", "pk", "notice__data"):
        waiting[user].append((pk, told))
    return waiting


def call_off(user: User, pushes: Collection[str]) -> None:
    Push.objects.filter(pk__in=pushes, notice__user=user).delete()
