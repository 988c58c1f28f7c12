"""The parts of a vote's frame that grow with the table: the board's faces and the count's names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from engine.lists import with_commas
from games.faces import Face
from games.languages import Wording, wording
from games.markup import name_marks
from games.pages.odds import FaceOdds, odds_on_faces
from games.reads.boards import Board, Place
from games.reads.counts import ShownVote
from games.reads.loaded import LoadedGame
from games.templatetags.bidi import bdi, isolate
from games.templatetags.wording import post_url

register = template.Library()

_FACES_IN_A_PILE = 6


class Tile(NamedTuple):
    """All that one place shows. A vote changes two of them, and the others needn't be drawn."""

    wording: Wording
    phase: int
    position: int
    field: str
    value: int | str
    name: str
    face: Face | None
    odds: FaceOdds | None
    is_out: bool
    is_awaited: bool
    is_open: bool
    needed: int | None
    full_ring: int | None
    pile: tuple[int, ...]
    pile_faces: tuple[Face, ...]


@register.simple_tag(takes_context=True)
def places(
    context: template.Context, board: Board | None, open_places: Sequence[Place]
) -> SafeString:
    if board is None:
        return SafeString()
    open_values = {place.value for place in open_places}
    odds = context["loaded"].once(odds_on_faces)
    words = wording()
    tiles = (
        Tile(
            wording=words,
            phase=board.phase.index,
            position=position,
            field=board.field,
            value=place.value,
            name=place.name,
            face=place.seat.face if place.seat else None,
            odds=odds.get(place.value),
            is_out=place.seat is not None and place.seat.is_out,
            is_awaited=place.is_awaited,
            is_open=place.value in open_values,
            needed=place.needed,
            full_ring=board.full_ring,
            pile=tuple(chooser.number for chooser in place.pile),
            pile_faces=tuple(chooser.face for chooser in place.pile[-_FACES_IN_A_PILE:]),
        )
        for position, place in enumerate(board.places, start=1)
    )
    return mark_safe("".join(map(_drawn, tiles)))


@lru_cache(maxsize=8192)
def _drawn(tile: Tile) -> str:
    lines = render_to_string("game/place.html", {"tile": tile}).splitlines()
    return "".join(f"{line.strip()}\n" for line in lines if line.strip())


@register.simple_tag(takes_context=True)
def voter_links(context: template.Context, votes: Iterable[ShownVote]) -> SafeString:
    """Each name leads to the post that cast its vote."""
    loaded = context["loaded"]
    url = escape(post_url(context))
    links = (
        f'<a href="{url.format(int(vote["post"]))}">{isolate(loaded.name_of(vote["voter"]))}</a>'
        for vote in votes
    )
    return mark_safe(f'<bdi translate="no">{with_commas(links)}</bdi>')


@register.filter
def names_of(loaded: LoadedGame, seats: Iterable[int]) -> SafeString:
    return mark_safe(name_marks.listed([bdi(loaded.name_of(seat)) for seat in seats]))
