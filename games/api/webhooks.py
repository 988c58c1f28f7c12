"""A game's Discord webhook. No route gives its address back."""

from games.actions.lobby.webhooks import remove_webhook, set_webhook
from games.api.offering import offer
from games.api.routes import Router

router = Router(tags=["Discord"])

offer(router, "webhook", set_webhook, "Give the game a Discord webhook, or change it")
offer(router, "webhook/remove", remove_webhook, "Remove the game's Discord webhook")
