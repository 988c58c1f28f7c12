"""What a seat's own pick means, on its card."""

from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from engine.superposition.shapes import KeptPick
from games.reads.loaded import LoadedGame
from games.templatetags.lists import in_words, names_at

register = template.Library()


@register.filter
def meaning_of(loaded: LoadedGame, pick: KeptPick) -> SafeString:
    names = names_at(loaded, pick["targets"])
    players = in_words(format_html("<strong>{}</strong>", name) for name in names)
    return format_html(escape(pick["meaning"]), players=players)
