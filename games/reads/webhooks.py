"""What a game's webhook has still to be sent."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Post, Webhook

# Announcements, claims and the opening post. Nothing that a player typed in the thread.
_RELAYED = (~Q(topic="") | Q(number=1, data__has_key="edits")) & Q(hidden_because="")


def relayed_posts(game_id: int) -> QuerySet[Post]:
    return Post.objects.filter(_RELAYED, game=game_id)


def unsent_posts(webhook: Webhook) -> QuerySet[Post]:
    return relayed_posts(webhook.game_id).filter(number__gt=webhook.last_post)


def webhooks_with_news() -> QuerySet[Webhook]:
    unsent = Post.objects.filter(_RELAYED, game=OuterRef("game"), number__gt=OuterRef("last_post"))
    return Webhook.objects.filter(Q(is_greeted=False) | Exists(unsent))
