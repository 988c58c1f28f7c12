"""Django's `url`, `translate` and `blocktranslate`, each remembering what it has looked up.

A page has dozens of them. They draw just what Django's do, and leave the rarer cases to those.
"""

from functools import lru_cache
from typing import Any

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token, render_value_in_context
from django.templatetags import i18n
from django.urls import NoReverseMatch, reverse
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext, trans_real

register = template.Library()


class _Remembering(template.Node):
    def __init__(self, djangos_own: Any) -> None:
        self.tag = djangos_own

    def render(self, context: template.Context) -> str:
        try:
            text = self.text(context)
        except (NoReverseMatch, KeyError, ValueError):  # no such page or value, or a bad message
            return str(self.tag.render(context))
        if not self.tag.asvar:
            return text
        context[self.tag.asvar] = text
        return ""

    def text(self, context: template.Context) -> str:
        raise NotImplementedError


class _Address(_Remembering):
    def text(self, context: template.Context) -> str:
        parts = [str(part.resolve(context)) for part in self.tag.args]
        address = _address(self.tag.view_name.resolve(context), *parts)
        return escape(address) if context.autoescape and not self.tag.asvar else address


class _Sentence(_Remembering):
    def __init__(self, djangos_own: Any, message: str, places: list[str]) -> None:
        super().__init__(djangos_own)
        self.message = message
        self.places = places
        self.given = getattr(djangos_own, "extra_context", {})
        self.about = djangos_own.message_context and djangos_own.message_context.var

    def text(self, context: template.Context) -> str:
        values = {}
        for name in self.places:
            value = self.given[name].resolve(context) if name in self.given else context[name]
            values[name] = render_value_in_context(value, context)
        return SafeString(_translated(self.about, self.message, trans_real.catalog()) % values)


@lru_cache(maxsize=4096)
def _address(name: str, *parts: str) -> str:
    return reverse(name, args=parts)


@lru_cache(maxsize=16384)
def _translated(about: str | None, message: str, _catalogue: object) -> str:
    """The catalogue in force stands for the language and the theme."""
    return pgettext(about, message) if about else gettext(message)


@register.tag
def url(parser: Parser, token: Token) -> Any:
    tag: Any = defaulttags.url(parser, token)
    return tag if tag.kwargs else _Address(tag)


@register.tag
def translate(parser: Parser, token: Token) -> Any:
    tag: Any = i18n.do_translate(parser, token)
    message = getattr(tag.filter_expression.var, "literal", None)
    if not message or tag.noop or tag.filter_expression.filters or not _is_fixed(tag):
        return tag
    return _Sentence(tag, message.replace("%", "%%"), [])


@register.tag
def blocktranslate(parser: Parser, token: Token) -> Any:
    tag: Any = i18n.do_block_translate(parser, token)
    if tag.plural or not _is_fixed(tag):
        return tag
    return _Sentence(tag, *tag.render_token_list(tag.singular))


def _is_fixed(tag: Any) -> bool:
    """Whether its message's context, if it has one, is written out."""
    about = tag.message_context
    return not about or (isinstance(about.var, str) and not about.filters)
