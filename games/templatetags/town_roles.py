"""The town's roles in stored news, which holds their keys and none of their words."""

from collections.abc import Sequence

from django import template
from django.utils.translation import ngettext

from engine.contract import CastRole
from engine.fields import Json
from engine.lists import in_words
from engine.variants import variant_named

register = template.Library()


@register.filter
def dealt_roles(welcome: Json, variant_key: str) -> list[CastRole]:
    return [role for role in variant_named(variant_key).cast if role.key in welcome["roles"]]


@register.filter
def whole_deal(welcome: Json, variant_key: str) -> str:
    """Such as "2 mafia, the cop and the doctor"."""
    count = welcome["mafia"]
    mafia = ngettext("{count} mafia", "{count} mafia", count).format(count=count)
    return in_words([mafia, *(str(role.named) for role in dealt_roles(welcome, variant_key))])


@register.filter
def role_columns(rows: Sequence[Json], variant_key: str) -> list[CastRole]:
    """The roles that somebody may have, in a table of odds with names."""
    possible = {key for row in rows for key, odds in row["roles"].items() if odds["permille"]}
    return [role for role in variant_named(variant_key).cast if role.key in possible]


@register.filter
def odds_of(row: Json, role: CastRole) -> Json:
    odds: Json = row["roles"][role.key]
    return odds
