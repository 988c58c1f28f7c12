"""What the lobby says of a game's settings."""

from typing import Any

from django import template

from engine.contract import CastRole
from engine.variants import VARIANTS, AnyVariant, variant_named
from games.models import Game
from games.pages.game_rules import Line, rule_lines
from games.reads.newcomers import all_have_played
from games.reads.parties import options_for
from games.reads.settings import Settings

register = template.Library()
register.filter(all_have_played)


@register.simple_tag(takes_context=True)
def rules_of(context: Any, game: Game) -> list[Line]:
    user = context.get("user")
    return rule_lines(game, context.get("seat"), user.pk if user else None)


@register.simple_tag(takes_context=True)
def roles_of(context: Any, variant_key: str) -> list[CastRole]:
    """Those of the page's game, or all of them where they aren't settled."""
    game = context.get("game")
    cast = variant_named(variant_key).cast
    if not game or game.is_gathering:
        return list(cast)
    return [role for role in cast if game.options.get(role.switch)]


@register.simple_tag
def all_variants() -> list[AnyVariant]:
    return list(VARIANTS.values())


@register.filter
def party_roles(game: Game, players: int) -> str:
    return game.variant.describe(options_for(game.variant, players, game.options))


@register.filter
def suggested_mafia(game: Game, players: int) -> int | None:
    return game.variant.suggested_options(players).get("mafia")


@register.filter
def set_up_with(game: Game, players: int) -> str:
    """What starting with so many would make of the game, if it changes anything."""
    now = Settings.of(game)
    options = now.set_up_for(players).options
    is_asked = "mafia" in options  # the button has a field for it
    return "" if is_asked or options == now.options else game.variant.describe(options)
