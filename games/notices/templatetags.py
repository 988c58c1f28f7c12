"""What every page needs to count notices and to offer Web Push."""

from typing import Any

from django import template
from django.conf import settings
from django.db import DatabaseError

from games.notices.delivery.push.keys import public_key
from games.notices.reads.topics import unread_count
from games.reads.loaded import LoadedGame

register = template.Library()


@register.simple_tag
def push_key() -> str:
    """Empty if the operator has turned push off."""
    try:
        return public_key() if settings.PUSH_HOSTS else ""
    except DatabaseError:  # this may be the page that says so
        return ""


@register.simple_tag(takes_context=True)
def unread_notices(context: Any) -> int:
    game = context.get("game")
    here = (context.get("loaded") or LoadedGame(game)) if game else None
    return unread_count(context["user"], here)
