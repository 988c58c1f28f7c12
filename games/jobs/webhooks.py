"""Relaying announcements to Discord. No lock is held while it thinks, and no update waits."""

import logging
import time
from datetime import timedelta

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from games import queue
from games.actions.lobby.webhooks import drop_webhook, tell_of_webhook
from games.actions.update import updating
from games.delivery import discord, letters
from games.delivery.discord import Answer, Result
from games.delivery.paste import DISCORD, parts_of
from games.models import Game, Webhook
from games.reads.letters import public_letter
from games.reads.loaded import LoadedGame
from games.reads.webhooks import unsent_posts, webhooks_with_news

log = logging.getLogger(__name__)

CLAIM = timedelta(seconds=45)  # longer than a request can take
MOST_FAILURES = 100  # about a day's worth
_TASK_SECONDS = 4


def sweep_webhooks() -> None:
    if _next_due():
        queue.send("send_to_discord")


def forget_finished_webhooks() -> None:
    """An address is kept no longer than it is needed."""
    over = Webhook.objects.exclude(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    over.exclude(pk__in=webhooks_with_news()).delete()


def send_what_is_due() -> None:
    """A few seconds' worth, one message at a time, with the games taking turns."""
    stop = time.monotonic() + _TASK_SECONDS
    while time.monotonic() < stop and (webhook := _next_due()):
        until = timezone.now() + CLAIM
        # Only if it is as it was read: another task may have sent this very message since.
        as_read = _row(webhook).filter(
            is_greeted=webhook.is_greeted,
            last_post=webhook.last_post,
            parts_sent=webhook.parts_sent,
            due_at=webhook.due_at,
        )
        if not as_read.update(claimed_until=until):
            return
        webhook.claimed_until = until
        try:
            answer = _send_next(webhook)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            log.exception("an announcement of game %s can't be relayed", webhook.game_id)
            answer = Answer(Result.FAILED)
        _settle(webhook, answer)


def _next_due() -> Webhook | None:
    """None while any is being sent to, so a Discord that hangs takes one worker and not all."""
    now = timezone.now()
    webhook = webhooks_with_news().filter(due_at__lte=now).order_by("due_at").first()
    if webhook is None or Webhook.objects.filter(claimed_until__gt=now).exists():
        return None
    return webhook


def _row(webhook: Webhook) -> QuerySet[Webhook]:
    return Webhook.objects.filter(pk=webhook.pk, claimed_until=webhook.claimed_until)


def _send_next(webhook: Webhook) -> Answer:
    """Moves `webhook` on, in memory, past a message that needs no other try."""
    post = unsent_posts(webhook).select_related("phase").first()
    # After the post, so that the game is at least as new as what is told of it.
    loaded = LoadedGame(Game.objects.get(pk=webhook.game_id))
    if not webhook.is_greeted:
        (greeting,) = parts_of(letters.greeting_blocks(loaded, settings.SITE_URL), DISCORD)
        answer = discord.send(webhook.address, greeting)
        webhook.is_greeted = answer.result == Result.SENT
        # A channel that won't take this takes nothing: a forum's wants a thread, for one.
        return Answer(Result.GONE) if answer.result == Result.REJECTED else answer
    if post is None:  # hidden just now
        return Answer(Result.SENT)

    blocks = letters.public_blocks(loaded, public_letter(loaded, post), settings.SITE_URL)
    left = parts_of(blocks, DISCORD)[webhook.parts_sent :]
    answer = discord.send(webhook.address, left[0]) if left else Answer(Result.SENT)
    if answer.result == Result.REJECTED:
        log.warning("Discord rejected post %s of game %s", post.number, webhook.game_id)
    if answer.result in (Result.SENT, Result.REJECTED):
        webhook.parts_sent += 1
        if len(left) <= 1:
            webhook.last_post = post.number
            webhook.parts_sent = 0
    return answer


def _settle(webhook: Webhook, answer: Answer) -> None:
    failures = webhook.failures + 1 if answer.result == Result.FAILED else 0
    if answer.result == Result.GONE:
        _drop(webhook, "webhook_gone")
    elif answer.result == Result.NOT_ALLOWED:
        _drop(webhook, "webhook_barred")
    elif failures >= MOST_FAILURES:
        _drop(webhook, "webhook_silent")
    else:
        wait = min(2 * 2**failures, 900) if failures else answer.wait
        due_at = timezone.now() + timedelta(seconds=wait)
        if failures:
            log.warning("the webhook of game %s failed, and waits %s s", webhook.game_id, wait)
        if answer.holds_for_all:
            Webhook.objects.filter(due_at__lt=due_at).update(due_at=due_at)
        if answer.result in (Result.SENT, Result.REJECTED):
            _note_refusing(webhook, answer.result == Result.REJECTED)
        _row(webhook).update(
            is_greeted=webhook.is_greeted,
            last_post=webhook.last_post,
            parts_sent=webhook.parts_sent,
            failures=failures,
            due_at=due_at,
            claimed_until=None,
        )


def _note_refusing(webhook: Webhook, is_refusing: bool) -> None:
    """The host is told once, however many messages in a row are rejected."""
    if is_refusing == webhook.is_refusing or not _row(webhook).exists():
        return
    with updating(webhook.game_id) as update:
        if _row(webhook).update(is_refusing=is_refusing) and is_refusing:
            tell_of_webhook(update, "webhook_refusing")


def _drop(webhook: Webhook, topic: str) -> None:
    if Game.objects.filter(pk=webhook.game_id).exists():
        with updating(webhook.game_id) as update:
            drop_webhook(update, webhook, topic)
