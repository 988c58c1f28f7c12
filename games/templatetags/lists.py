"""Lists and punctuation, as the reader's language writes them. Items may be HTML."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import pgettext

from engine import lists
from games.markup import name_marks
from games.reads.loaded import LoadedGame
from games.templatetags.bidi import bdi

register = template.Library()


@register.simple_tag
def colon() -> str:
    return pgettext("after a name or a label", ":")


@register.simple_tag
def full_stop() -> str:
    return pgettext("after a title", ".")


@register.filter
def in_words(items: Iterable[str]) -> SafeString:
    return mark_safe(lists.in_words(map(conditional_escape, items)))


@register.filter
def with_commas(items: Iterable[str]) -> SafeString:
    return mark_safe(name_marks.listed([conditional_escape(item) for item in items]))


@register.filter
def as_names(people: Iterable[object]) -> list[SafeString]:
    return [bdi(person) for person in people]


@register.filter
def all_names(loaded: LoadedGame) -> list[SafeString]:
    return loaded.once(_as_names, *loaded.names)


@register.filter
def names_at(loaded: LoadedGame, seats: Iterable[int]) -> list[SafeString]:
    return as_names(map(loaded.name_of, seats))


@register.filter
def pluck(items: Iterable[Any], path: str) -> list[object]:
    """One key or attribute of each."""
    part = template.Variable(f"item.{path}")
    return [part.resolve({"item": item}) for item in items]


def _as_names(_: LoadedGame, *names: str) -> list[SafeString]:
    return as_names(names)
