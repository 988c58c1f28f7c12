"""What the lobby says of a game's settings."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from engine.contract import CastRole
from engine.fields import Json
from engine.lists import with_commas
from engine.variants import VARIANTS, AnyVariant, variant_named
from games.languages import Theme, name_of, offered, theme_query
from games.models import Game
from games.pages.game_rules import Line, about_wording, rule_lines
from games.reads.newcomers import all_have_played
from games.reads.parties import options_for
from games.reads.settings import Settings

register = template.Library()
register.filter(all_have_played)
register.filter(about_wording)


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


@register.simple_tag
def themed_url(name: str, *args: str) -> str:
    return reverse(name, args=args, query=theme_query())


@register.simple_tag
def all_themes() -> list[Theme]:
    return list(Theme)


@register.simple_tag
def all_languages() -> dict[str, str]:
    return {language: name_of(language) for language in offered()}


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


@register.filter
def realm_jobs(options: Json | str) -> str:
    """What each god appoints. A page with no game gives "", and is told the usual jobs."""
    chosen = options if isinstance(options, dict) else {}
    count = chosen.get("realm_mafia") or 3
    mafia = ngettext("{count} mafia", "{count} mafia", count).format(count=count)
    others = {
        "realm_ghost": gettext("a ghost"),
        "realm_medic": gettext("a medic"),
        "realm_necromancer": gettext("a necromancer"),
        "realm_priest": gettext("a priest"),
    }
    return with_commas([mafia, *(job for key, job in others.items() if chosen.get(key) != 0)])
