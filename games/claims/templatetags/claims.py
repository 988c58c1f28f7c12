"""Drawing claims, and the ways to make one."""

from django import template

from engine.fields import Json
from engine.superposition.claims.story import read_claim
from games.claims.pages import wording
from games.claims.pages.arena import claims_of_last_night
from games.claims.pages.form import ClaimForm
from games.claims.pages.replay import judged_claims
from games.claims.reads.claims import claim_posts, may_claim
from games.models import Post, Seat
from games.pages.panels import Panels
from games.reads.loaded import LoadedGame

register = template.Library()
register.simple_tag(claims_of_last_night)
register.simple_tag(judged_claims)


@register.simple_tag
def worded_claim(data: Json) -> Json:
    claim = read_claim(data["seat"], data["claim"])
    odds = claim.odds and wording.odds_of(claim.odds)
    return {"day": claim.nights, "nights": wording.nights_of(claim), "odds": odds}


@register.simple_tag
def claim_form(loaded: LoadedGame, seat: Seat, draft: Json | None = None) -> ClaimForm | None:
    """For a private turn. `draft` is a form that was sent, and must be shown again."""
    if not may_claim(loaded, seat):
        return None
    return ClaimForm(loaded, seat, read_claim(seat.number, draft) if draft else None)


@register.filter
def offers_a_claim(panels: Panels) -> bool:
    """To the viewer, or to anyone who shares their device."""
    seats = panels.sharers or ([panels.seat] if panels.seat else [])
    return any(may_claim(panels.loaded, seat) for seat in seats)


@register.simple_tag
def standing_claim(loaded: LoadedGame, seat: Seat) -> Post | None:
    return claim_posts(loaded.game).filter(seat=seat).last()
