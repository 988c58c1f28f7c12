"""Players as faces, in the parts that serve both a game and an uploaded record."""

from collections.abc import Sequence
from typing import TypeVar

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from engine.fields import Json
from games.models import Game
from games.templatetags.bidi import bdi
from games.templatetags.kit import face

register = template.Library()


@register.filter
def role_of(game: Game | None, told: Json) -> str:
    """The role in a flip, a card or a row of odds. An uploaded record has no game."""
    if not (game and game.kind.is_plain):
        return str(told["role"])
    if told["role_key"]:
        return game.role_title(told["role_key"])
    return pgettext("side", "mafia") if told["side"] == "mafia" else pgettext("side", "town")


T = TypeVar("T")


@register.simple_tag(takes_context=True)
def person(context: template.Context, who: int | str) -> SafeString:
    """A face and its name, by the seat's number or by the name that the record has for it."""
    cast = context.get("replay_cast") or context["loaded"].seats
    shown = cast[who] if isinstance(who, int) else next(one for one in cast if one.name == who)
    return format_html(
        '<span class="person">{} <span>{}</span></span>', face(shown), bdi(shown.name)
    )


@register.filter
def nth(items: Sequence[T], number: int) -> T:
    return items[number]
