"""Pushes that are still to be sent."""

from collections.abc import Collection
from datetime import timedelta

from engine.fields import Json
from games.models import Game, Notice, Push, PushSubscription, User
from games.notices.reads.preferences import channels_for
from games.notices.reads.topics import TOPICS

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


def pushes_of(user: User, game: Game, topic: str, data: Json) -> list[str]:
    """Those that would repeat what a page is about to say."""
    pushes = Push.objects.filter(notice__user=user, notice__game=game, notice__topic=topic)
    return [pk for pk, told in pushes.values_list("pk", "notice__data") if told == data]


def call_off(user: User, pushes: Collection[str]) -> None:
    Push.objects.filter(pk__in=pushes, notice__user=user).delete()
