"""Storing an update's notices, with the pushes and the mail that will carry them."""

from games.models import Mail, Notice, User
from games.notices.delivery.push.waiting import queue_pushes
from games.notices.reads import topics
from games.notices.reads.preferences import wants_email
from games.paces import HOUR
from games.reads.loaded import LoadedGame


def save_notices(loaded: LoadedGame, notices: list[Notice]) -> None:
    if any(notice.topic in ("phase", "over") for notice in notices):
        outdated = Notice.objects.filter(game=loaded.game, topic__in=topics.PASSING)
        outdated.filter(is_read=False).update(is_read=True)
    Notice.objects.bulk_create(notices)
    queue_pushes(notices)
    if loaded.game.day_length >= HOUR:  # a live game is over before its email is read
        _queue_mail(loaded, notices)


def _queue_mail(loaded: LoadedGame, notices: list[Notice]) -> None:
    users = User.objects.in_bulk({notice.user_id for notice in notices})
    Mail.objects.bulk_create(
        Mail(
            user_id=notice.user_id,
            game=loaded.game,
            kind=topics.TOPICS[notice.topic].kind,
            subject=topics.sentence(loaded, notice.topic, notice.data),
            path=topics.path(loaded.game, notice.topic, notice.data),
            due_at=notice.created_at,
        )
        for notice in notices
        if wants_email(users[notice.user_id], topics.TOPICS[notice.topic].kind)
    )
