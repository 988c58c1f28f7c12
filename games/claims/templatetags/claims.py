"""Drawing claims, and the ways to make one."""

from django import template

from engine.fields import Json
from engine.superposition.claims.story import read_claim
from games.claims.pages import wording

register = template.Library()


@register.simple_tag
def worded_claim(data: Json) -> Json:
    claim = read_claim(data["seat"], data["claim"])
    odds = claim.odds and wording.odds_of(claim.odds)
    return {"day": claim.nights, "nights": wording.nights_of(claim), "odds": odds}
