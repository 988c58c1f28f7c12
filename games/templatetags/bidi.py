"""Users' words among the site's."""

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from games.markup import name_marks

register = template.Library()


@register.filter
def bdi(name: object) -> SafeString:
    """For a name, a title or a room code."""
    return mark_safe(name_marks.marked(_escaped(name)))


@register.filter
def isolate(words: object) -> SafeString:
    """For what a browser may translate, or what stands inside a `translate="no"` already."""
    return mark_safe(name_marks.isolated(_escaped(words)))


@register.filter
def gap(key: str) -> str:
    """For a script to fill: see static/js/forms/asking.js. No name or title can hold its marks."""
    return f"\ue000{key}\ue000"


def _escaped(text: object) -> str:
    return conditional_escape(text if isinstance(text, str) else str(text))
