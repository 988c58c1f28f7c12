"""For the arena and the lobby."""

from math import ceil, sqrt
from typing import TypeVar

from django import template

from engine.fields import Json
from games.links import works_only_here
from games.reads.bridges import bridge_of
from games.reads.lobby import Lobby
from games.reads.room_codes import code_to_show
from games.reads.visibility import Viewer

T = TypeVar("T")
_SHORT_LIST = 10

register = template.Library()
register.filter(works_only_here)
register.simple_tag(code_to_show, name="room_code_of")
register.simple_tag(bridge_of)


@register.simple_tag
def lobby_for(viewer: Viewer) -> Lobby:
    return Lobby(viewer)


@register.filter
def to_type(site: str) -> str:
    """An address as someone would type it on a TV."""
    return site.partition("://")[2]


@register.filter
def in_columns(rows: list[T], most: int) -> list[list[T]]:
    """A long list in columns of one length, so that it is about as wide as a screen."""
    columns = 1 if len(rows) <= _SHORT_LIST else min(most, ceil(sqrt(len(rows) / 5)))
    length = ceil(len(rows) / columns)
    return [rows[first : first + length] for first in range(0, len(rows), length)]


@register.filter
def has_row_titles(scoreboard: list[Json]) -> bool:
    return "number" in scoreboard[0] or "seat" in scoreboard[0]
