"""The board, in the game's own pages."""

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext

from engine.superposition.claims.answers import Fact
from engine.superposition.claims.history import Shown, as_odds, row_of
from engine.superposition.claims.meaning import death_fact
from engine.superposition.role_keys import MAFIA
from engine.superposition.roles.cupid import Cupid
from engine.superposition.shapes import Card
from games.claims.pages.board import BoardPage
from games.claims.pages.grid import Named
from games.claims.pages.sample import sample_page
from games.claims.pages.seat_board import page_of
from games.claims.reads.passes import pass_for
from games.claims.reads.seat_board import has_board
from games.models import Game
from games.pages.panels import Panels
from games.templatetags.lists import as_names, in_words

register = template.Library()
register.simple_tag(sample_page, name="sample_board")


@register.filter
def offers_board(panels: Panels) -> bool:
    return has_board(panels.loaded) and panels.seat is not None and not panels.hides_secrets


@register.simple_tag
def own_board(panels: Panels) -> BoardPage:
    """The script fetches its answers. A browser with none asks for them with `answers`."""
    query = panels.request.GET
    is_asked = "answers" in query or "if" in query
    return page_of(panels.viewer, query, panels.request.user.pk if is_asked else None)


@register.simple_tag
def board_in_turn(panels: Panels) -> BoardPage:
    assert panels.seat is not None
    return page_of(panels.viewer, {}, turn=pass_for(panels.seat))


@register.filter
def as_percent(share: Shown | str) -> str:
    """A template gives "" for a number that isn't there."""
    return "" if isinstance(share, str) else as_odds(share)["text"]


@register.filter
def as_told(answer: Named) -> str:
    """Such as "Ada and Bo", or "Ada, found town"."""
    if not answer.targets:
        return gettext("nobody")
    named = in_words(as_names(target.name for target in answer.targets))
    if answer.result == MAFIA:
        return format_html(gettext("{player}, found mafia"), player=named)
    if answer.result:
        return format_html(gettext("{player}, found town"), player=named)
    return named


@register.filter
def fact_on(game: Game, card: Card) -> Fact:
    """What it means to be partly dead."""
    before = row_of(card["before"]) if card["before"] else None
    return death_fact(bool(game.options.get(Cupid.option.key)), row_of(card), before)
