"""One push: what it says, how long it is worth delivering, and the request that carries it."""

import json
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone
from pywebpush import WebPusher
from requests import RequestException, Response
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from games.delivery.outgoing import Answer, NotAllowed, Outgoing, Result
from games.models import Notice, Push, PushSubscription
from games.notices.delivery.push import keys
from games.notices.reads import topics

_LONGEST_LIFE = timedelta(days=7)


def life_left(notice: Notice) -> timedelta:
    """A phone that was off all evening shouldn't hear of each phase of a finished game."""
    life = _LONGEST_LIFE
    if notice.topic in topics.ABOUT_THE_TIME:
        life = min(life, datetime.fromisoformat(notice.data["at"]) - notice.created_at)
    if notice.game and topics.TOPICS[notice.topic].passes:
        life = min(life, max(notice.game.day_length, notice.game.night_length))
    return notice.created_at + life - timezone.now()


def content(push: Push) -> bytes:
    """What `static/js/notices/service-worker.js` shows. It may be read off a lock screen."""
    notice = push.notice
    text, path = topics.worded(notice)
    shown = {
        "title": notice.about,
        "text": text,
        "path": path,
        "tag": push.key,
        "at": round(notice.created_at.timestamp() * 1000),
    }
    return json.dumps(shown, ensure_ascii=False).encode()


def send(to: PushSubscription, body: bytes, life: timedelta) -> Answer:
    browser = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    # At a lower urgency, a dozing phone hears of a deadline when it next wakes.
    headers = keys.authorization(to.endpoint) | {"Urgency": "high"}
    try:
        with Outgoing(settings.PUSH_HOSTS) as session:
            response = WebPusher(browser, session).send(body, headers, int(life.total_seconds()))
    except NotAllowed:
        return Answer(Result.NOT_ALLOWED)
    except RequestException:
        return Answer(Result.FAILED)
    return _meaning(response)


def _meaning(response: Response) -> Answer:
    status = response.status_code
    if 200 <= status < 300:
        return Answer(Result.SENT)
    # Windows says 406 where the others say 429.
    if status in (406, 408, 429) or status >= 500:
        wait = _seconds(response.headers.get("Retry-After", "0"))
        return Answer(Result.FAILED, wait, reason=str(status))
    return Answer(Result.GONE if status in (404, 410) else Result.REJECTED, reason=str(status))


def _seconds(retry_after: str) -> float:
    try:
        return min(Retry().parse_retry_after(retry_after), _LONGEST_LIFE.total_seconds())
    except InvalidHeader:
        return 0
