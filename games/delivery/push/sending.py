"""Sending the pushes that are due. However slow a service is, this takes one worker at most."""

import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta

from django.contrib.auth import HASH_SESSION_KEY
from django.utils import timezone

from games.delivery.push import message
from games.delivery.push.waiting import is_wanted
from games.models import Pulse, Push, PushSubscription
from games.models.sessions import LastingSessionStore
from games.reads.loaded import LoadedGame

log = logging.getLogger(__name__)

ATTEMPTS = 8
_FIRST_WAIT = timedelta(seconds=30)
_AT_ONCE = 20
_SECONDS = 4
_TURN = timedelta(minutes=1)  # after this, whoever had the turn is taken for dead
_SENDER = "push sender"


def send_due() -> None:
    if not _take_the_turn():
        return
    try:
        Push.objects.exclude(subscription__in=PushSubscription.objects.all()).delete()
        stop = time.monotonic() + _SECONDS
        while time.monotonic() < stop and (batch := _claim_some()):
            _send(batch)
    finally:
        Pulse.objects.filter(part=_SENDER).update(seen_at=timezone.now() - _TURN)


def _take_the_turn() -> bool:
    now = timezone.now()
    _, is_first = Pulse.objects.get_or_create(part=_SENDER, defaults={"seen_at": now})
    free = Pulse.objects.filter(part=_SENDER, seen_at__lte=now - _TURN)
    return is_first or bool(free.update(seen_at=now))


def _claim_some() -> list[Push]:
    """Each is put off before it is tried, so a crash costs it one attempt and blocks no other."""
    now = timezone.now()
    due = Push.objects.filter(due_at__lte=now).order_by("attempts", "notice_id")
    due = due.select_related("notice__game", "subscription__user", "subscription__session")
    batch = list(due[:_AT_ONCE])
    for push in batch:
        push.due_at = now + _FIRST_WAIT * 2**push.attempts
        push.attempts += 1
    Push.objects.bulk_update(batch, ["due_at", "attempts"])
    return batch


def _send(batch: list[Push]) -> None:
    tables = {push.notice.game_id: LoadedGame(push.notice.game) for push in batch}
    sent: dict[Push, Future[message.Answer]] = {}
    with ThreadPoolExecutor(_AT_ONCE, "push") as pool:
        for push in batch:
            if not _is_signed_in(push.subscription):
                _drop_subscription(push)
            elif not _is_still_news(push):
                push.delete()
            else:
                body = message.content(tables[push.notice.game_id], push)
                life = max(message.life_left(push.notice), timedelta())
                sent[push] = pool.submit(message.send, push.subscription, body, life)
    for push, future in sent.items():
        if error := future.exception():
            log.error("push %s crashed", push.pk, exc_info=error)
        else:
            _settle(push, future.result())


def _is_signed_in(subscription: PushSubscription) -> bool:
    """A new password or private link ends other sign-ins, but leaves their rows."""
    session = subscription.session
    proof = LastingSessionStore().decode(session.session_data).get(HASH_SESSION_KEY)
    is_current = proof == subscription.user.get_session_auth_hash()
    return is_current and session.expire_date > timezone.now()


def _is_still_news(push: Push) -> bool:
    return (
        push.attempts <= ATTEMPTS
        and not push.notice.is_read
        and is_wanted(push.subscription.user, push.notice)
        and message.life_left(push.notice) > timedelta()
    )


def _drop_subscription(push: Push) -> None:
    PushSubscription.objects.filter(pk=push.subscription_id).delete()


def _settle(push: Push, answer: message.Answer) -> None:
    if answer.is_gone:
        _drop_subscription(push)
        return
    if not answer.is_taken:  # the address isn't logged, as it identifies a device
        log.warning("push %s was not taken: %s", push.pk, answer.status or "no answer")
    stored = Push.objects.filter(pk=push.pk)
    if answer.is_worth_retrying and push.attempts < ATTEMPTS:
        stored.update(due_at=max(push.due_at, timezone.now() + answer.retry_after))
    else:
        stored.delete()
