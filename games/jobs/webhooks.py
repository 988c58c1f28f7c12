"""Relaying announcements to Discord. No lock is held while it thinks, and no update waits."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.lobby.webhooks import drop_webhook, tell_of_webhook
from games.actions.update import updating
from games.delivery import discord, letters
from games.delivery.outgoing import Answer, Result
from games.delivery.paste import DISCORD, parts_of
from games.jobs.channel import Channel, Request
from games.jobs.retries import BackOff
from games.languages import worded
from games.models import Game, Group, Post, Webhook
from games.reads.letters import public_letter
from games.reads.loaded import LoadedGame
from games.reads.webhooks import unsent_posts, webhooks_with_news


def forget_finished_webhooks() -> None:
    """An address is kept no longer than it is needed."""
    over = Webhook.objects.exclude(game__status__in=[Game.Status.LOBBY, Game.Status.PLAYING])
    over.exclude(pk__in=webhooks_with_news()).delete()


class DiscordChannel(Channel):
    """One message at a time, with the games taking turns."""

    name = "webhook"
    back_off = BackOff(4, longest=900)
    most_failures = 100  # about a day's worth

    def waiting(self) -> QuerySet[Webhook]:
        return webhooks_with_news().order_by("due_at")

    def prepare(self, webhook: Webhook) -> Request | Answer:
        post = unsent_posts(webhook).select_related("phase").first()
        # After the post, so that the game is at least as new as what is told of it.
        loaded = LoadedGame(Game.objects.get(pk=webhook.game_id))
        with worded(loaded.game.wording):
            return _next_request(webhook, loaded, post)

    def settle(self, webhook: Webhook, answer: Answer) -> None:
        if answer.result in (Result.GONE, Result.NOT_ALLOWED):
            _drop(webhook, "webhook_gone" if answer.result == Result.GONE else "webhook_barred")
            return
        due_at = timezone.now() + timedelta(seconds=answer.wait)
        # Only if it is as it was read: a sender that outlasted its lease mustn't put it back.
        is_saved = Webhook.objects.filter(pk=webhook.pk, due_at=webhook.due_at).update(
            is_greeted=webhook.is_greeted,
            last_post=webhook.last_post,
            parts_sent=webhook.parts_sent,
            failures=0,
            due_at=due_at,
        )
        if answer.holds_for_all:
            Webhook.objects.filter(due_at__lt=due_at).update(due_at=due_at)
        if is_saved and answer.result in (Result.SENT, Result.REJECTED):
            _note_refusing(webhook, answer.result == Result.REJECTED)

    def give_up(self, webhook: Webhook) -> None:
        _drop(webhook, "webhook_silent")


def _next_request(webhook: Webhook, loaded: LoadedGame, post: Post | None) -> Request | Answer:
    if not webhook.is_greeted:
        (greeting,) = parts_of(letters.greeting_blocks(loaded, settings.SITE_URL), DISCORD)
        return partial(_greet, webhook, greeting)
    if post is None:  # hidden just now
        return Answer(Result.NEEDLESS)
    blocks = letters.public_blocks(loaded, public_letter(loaded, post), settings.SITE_URL)
    left = parts_of(blocks, DISCORD)[webhook.parts_sent :]
    return partial(_send_next_part, webhook, post.number, left)


def _greet(webhook: Webhook, greeting: str) -> Answer:
    answer = discord.send(webhook.address, greeting)
    webhook.is_greeted = answer.result == Result.SENT
    # A channel that won't take this takes nothing: a forum's wants a thread, for one.
    return Answer(Result.GONE) if answer.result == Result.REJECTED else answer


def _send_next_part(webhook: Webhook, post: int, left: list[str]) -> Answer:
    """Moves `webhook` on, in memory, past a message that needs no other try."""
    answer = discord.send(webhook.address, left[0]) if left else Answer(Result.SENT)
    if answer.result in (Result.SENT, Result.REJECTED):
        webhook.parts_sent += 1
        if len(left) <= 1:
            webhook.last_post = post
            webhook.parts_sent = 0
    return answer


def _note_refusing(webhook: Webhook, is_refusing: bool) -> None:
    """The host is told once, however many messages in a row are rejected."""
    if is_refusing == webhook.is_refusing:
        return
    with updating(webhook.game_id) as update:
        if Webhook.objects.filter(pk=webhook.pk).update(is_refusing=is_refusing) and is_refusing:
            tell_of_webhook(update, "webhook_refusing")


def _drop(webhook: Webhook, topic: str) -> None:
    # First and apart, as a group's lock never follows a game's.
    of_its_group = Group.objects.filter(games=webhook.game_id, webhook_address=webhook.address)
    of_its_group.update(webhook_address="")
    if Game.objects.filter(pk=webhook.game_id).exists():
        with updating(webhook.game_id) as update:
            drop_webhook(update, webhook, topic)
