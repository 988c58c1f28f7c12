"""Storing notices, with the pushes and the mail that will carry them."""

from collections.abc import Callable, Iterable

from django.utils import timezone

from engine.fields import Json
from games.languages import worded
from games.models import Game, Group, Mail, Notice, User
from games.models.rows import add_rows
from games.notices.delivery.push.waiting import queue_pushes
from games.notices.reads import topics
from games.notices.reads.preferences import reader_wording, wants_email
from games.paces import HOUR
from games.reads.loaded import LoadedGame


def save_notices(loaded: LoadedGame, notices: list[Notice]) -> None:
    if any(notice.topic in ("phase", "over") for notice in notices):
        outdated = Notice.objects.filter(game=loaded.game, topic__in=topics.PASSING)
        outdated.filter(is_read=False).update(is_read=True)
    add_rows(notices)
    queue_pushes(notices)
    if loaded.game.day_length >= HOUR:  # a live game is over before its email is read
        _queue_mail(notices, lambda _: loaded)


def tell_members(
    group: Group, user_ids: Iterable[int], topic: str, data: Json | None = None
) -> None:
    now = timezone.now()
    notices = [
        Notice(user_id=user_id, group=group, topic=topic, data=data or {}, created_at=now)
        for user_id in user_ids
    ]
    add_rows(notices)
    queue_pushes(notices)
    _queue_mail(notices)


def withdraw_the_time(group: Group) -> None:
    """What was said of the next game's time goes, with whatever is still to carry it."""
    Notice.objects.filter(group=group, topic__in=topics.ABOUT_THE_TIME).delete()
    Mail.objects.filter(group=group, kind=topics.TIME_KIND).delete()


def withdraw_all(group: Group, user_id: int) -> None:
    Notice.objects.filter(group=group, user=user_id).delete()
    Mail.objects.filter(group=group, user=user_id).delete()


def _queue_mail(notices: list[Notice], load: Callable[[Game], LoadedGame] = LoadedGame) -> None:
    users = User.objects.in_bulk({notice.user_id for notice in notices})
    mails = []
    for notice in notices:
        kind = topics.TOPICS[notice.topic].kind
        if wants_email(users[notice.user_id], kind):
            with worded(reader_wording(users[notice.user_id], notice.game)):
                subject, path = topics.worded(notice, load)
            mails.append(
                Mail(
                    user_id=notice.user_id,
                    game_id=notice.game_id,
                    group_id=notice.group_id,
                    kind=kind,
                    subject=subject,
                    path=path,
                    due_at=notice.created_at,
                )
            )
    Mail.objects.bulk_create(mails)
