"""What a page needs to offer Web Push."""

from django import template
from django.conf import settings
from django.db import DatabaseError

from games.delivery.push.keys import public_key

register = template.Library()


@register.simple_tag
def push_key() -> str:
    """Empty if the operator has turned push off."""
    try:
        return public_key() if settings.PUSH_HOSTS else ""
    except DatabaseError:  # this may be the page that says so
        return ""
