"""The smallest components: faces, icons and the roles' pictures. /kit/ shows them all."""

import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.faces import COLOUR_NAMES, LOOK_NAMES, Face, nth_face
from games.languages import wording
from games.models import Seat
from games.pages import art, embedded
from games.pages.odds import FaceOdds
from games.views.script_words import catalogue_address

register = template.Library()

_ICONS = "vendor/lucide-1.94.0"
_MOST_FADED = 0.85  # somebody who is all but dead still plays
_static_address = cache(static)


@register.simple_tag
def face(whose: Seat | Face | None, classes: str = "", odds: FaceOdds | None = None) -> SafeString:
    """Only a picture: the name must stand beside it, and kit/face_odds.html with any odds."""
    if not whose:
        return SafeString('<span class="face nobody"></span>')
    shown = whose.face if isinstance(whose, Seat) else whose
    return format_html(
        '<span class="face look-{} hue-{} {}" aria-hidden="true">{}</span>',
        shown.look,
        shown.colour,
        classes,
        _veil(odds) if odds else "",
    )


def _veil(odds: FaceOdds) -> SafeString:
    return format_html(
        '<svg class="veil" viewBox="0 0 1000 1000">'
        '<rect class="red" y="{}" width="1000" height="1000"/>'
        '<rect class="fade" width="1000" height="1000" opacity="{}"/></svg>',
        1000 - odds.mafia,
        f"{odds.dead / 1000 * _MOST_FADED:.2f}",
    )


@register.simple_tag(takes_context=True)
def face_at(context: template.Context, number: int, classes: str = "") -> SafeString:
    """The face of a seat that stored data names. An uploaded record has no seats of its own."""
    loaded = context.get("loaded")
    return face(loaded.seats[number] if loaded else nth_face(number), classes)


@register.simple_tag
def icon(name: str) -> SafeString:
    return _drawn_icon(art.themed(f"{name}.svg", _ICONS))


@cache
def _drawn_icon(file: str) -> SafeString:
    path = finders.find(file)
    if path is None:
        raise LookupError(f"Copy that icon from Lucide to static/{file}.")
    shapes = re.findall(r"<(?!svg)\w[^>]*/>", Path(path).read_text(encoding="utf-8"))
    inside = " ".join("".join(shapes).split())
    inside = re.sub(r'="([\d.]+)"(?= )', r"=\1", inside)  # in a frame, each quote costs two bytes
    return mark_safe(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{inside}</svg>')


@register.simple_tag(takes_context=True)
def stylesheet(context: template.Context, path: str) -> SafeString:
    if context.get("embeds_files"):
        return format_html("<style>{}</style>", mark_safe(embedded.stylesheet(path)))
    return format_html('<link rel="stylesheet" href="{}">', static(path))


@register.simple_tag(takes_context=True)
def role_picture(context: template.Context, role: str, side: str = "town") -> str:
    """The picture's address."""
    address_of = embedded.data_url if context.get("embeds_files") else _static_address
    return address_of(art.of_role(role, side))


@register.simple_tag
def game_theme() -> str:
    """For the pictures that a stylesheet chooses."""
    return wording().theme


@register.inclusion_tag("kit/face_chooser.html")
def face_chooser(current: Face | None) -> dict[str, object]:
    """The fields of a form. Each colour is shown on the creature that is chosen."""
    return {"current": current or nth_face(0), "looks": LOOK_NAMES, "colours": COLOUR_NAMES}


@register.simple_tag
def script_words() -> str:
    """The address of the scripts' catalogue, in the page's language."""
    return catalogue_address(wording().language)
