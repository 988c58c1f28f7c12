"""Telling someone who was signed in why they no longer are."""

from django import template
from django.http import HttpRequest
from django.utils.translation import gettext

from games.accounts.guests import BANNED
from games.views.access import is_banned

register = template.Library()


@register.filter
def ban_notice(request: HttpRequest | str) -> str:
    """An error page may have no request, or one that no middleware has seen."""
    if isinstance(request, HttpRequest) and hasattr(request, "user") and is_banned(request):
        return gettext(BANNED)
    return ""
