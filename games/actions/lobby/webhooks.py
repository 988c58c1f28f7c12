"""Giving a game a Discord webhook, and taking it away."""

from django.utils.translation import gettext

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.update import GameUpdate
from games.delivery.discord import checked_address
from games.models import User, Webhook
from games.refusals import Code, Refusal


@action(rights.host, limits.WEBHOOKS)
def set_webhook(update: GameUpdate, host: User, address: str) -> None:
    if update.game.is_over:
        raise Refusal(
            Code.NOT_IN_PLAY, gettext("The game is over, so it has nothing more to announce.")
        )
    connect(update, checked_address(address))


def connect(update: GameUpdate, address: str) -> None:
    """It gets what is announced from now on, and whatever the one before it was still owed."""
    old = Webhook.objects.filter(game=update.game).first()
    if old and old.address == address:
        return
    last_post = old.last_post if old else update.game.last_post
    Webhook.objects.filter(game=update.game).delete()
    Webhook.objects.create(
        game=update.game, address=address, last_post=last_post, due_at=update.now
    )


@action(rights.host)
def remove_webhook(update: GameUpdate, host: User) -> None:
    Webhook.objects.filter(game=update.game).delete()


def drop_webhook(update: GameUpdate, webhook: Webhook, topic: str) -> None:
    """Nobody is told if it has been replaced meanwhile, or if the game is over."""
    dropped, _ = Webhook.objects.filter(pk=webhook.pk).delete()
    if dropped and not update.game.is_over:
        tell_of_webhook(update, topic)


def tell_of_webhook(update: GameUpdate, topic: str) -> None:
    update.notify_mods(topic)
    host_id = update.game.host_id
    if host_id is not None and not update.mod_role(host_id):
        update.notify_person(host_id, topic)
