"""Making a claim: on one's own device, in a private turn, or by a seat's link."""

from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from engine.fields import Json
from engine.superposition.claims.story import Claim, write_claim
from games.claims.actions.fields import ClaimFields
from games.claims.actions.posting import claim_by_link, claim_in_turn, make_claim
from games.claims.pages.form import ClaimForm
from games.claims.reads.claims import check_has_claims, claim_posts, latest_claims, why_no_claim
from games.claims.views.sent import draft_in, fields_of, with_standing_claim
from games.desk.reads.seat_links import viewer_by_link
from games.desk.views import seat_links
from games.models import Seat
from games.pages.panels import Panels
from games.reads.loaded import LoadedGame
from games.reads.permissions import NOT_SEATED, seated
from games.refusals import Code, Refusal
from games.views import turns
from games.views.access import done, is_scripted, themed, viewer_for
from games.views.keyed_links import keyed

_SHOWN_AND_SENT = require_http_methods(["GET", "HEAD", "POST"])


class Unposted(NamedTuple):
    """A form to show again."""

    draft: Claim | None = None
    refusal: Refusal | None = None

    @property
    def status(self) -> int:
        return self.refusal.status if self.refusal else 200


@_SHOWN_AND_SENT
def page(request: HttpRequest, code: str) -> HttpResponse:
    panels = Panels(request, viewer_for(request, code))
    loaded = panels.loaded
    user = panels.viewer.user
    check_has_claims(loaded)
    if panels.sharers:
        return _ask_who(request, panels)
    if user is None:
        raise Refusal(Code.NOT_SEATED, NOT_SEATED)
    seat = seated(loaded, user.pk)
    unposted = _take(
        request, loaded, seat, lambda sent: make_claim.perform(loaded.game.pk, user, sent)
    )
    if unposted is None:
        number = claim_posts(loaded.game).filter(seat=seat).values_list("number", flat=True).last()
        return done(request, f"{loaded.game.get_absolute_url()}#post-{number}", go=True)
    context = panels.context | _shown(loaded, seat, unposted)
    return render(request, "claims/page.html", context, status=unposted.status)


@require_POST
def in_turn(request: HttpRequest, code: str, number: int) -> HttpResponse:
    viewer = viewer_for(request, code)
    user, seat = turns.sharer(viewer, number)
    game = viewer.loaded.game
    check_has_claims(viewer.loaded)

    def post(sent: ClaimFields) -> None:
        claim_in_turn.perform(game.pk, user, claim_in_turn.fields(seat=number, **dict(sent)))

    unposted = _take(request, viewer.loaded, seat, post)
    if unposted is None:
        return turns.pass_on(LoadedGame(game), user)
    draft = unposted.draft and write_claim(unposted.draft)
    problem = unposted.refusal and str(unposted.refusal)
    return turns.to_secrets(request, code, seat, problem=problem, draft=draft)


@_SHOWN_AND_SENT
@keyed
def by_link(request: HttpRequest, key: str) -> HttpResponse:
    viewer = themed(viewer_by_link(key))
    loaded = viewer.loaded
    assert viewer.seat is not None
    check_has_claims(loaded)
    back = reverse("seat-link", args=[seat_links.in_path(request)])
    unposted = _take(request, loaded, viewer.seat, lambda sent: claim_by_link(key, sent))
    if unposted is None:
        return done(request, back, go=True)
    context = Panels(request, viewer).context | _shown(loaded, viewer.seat, unposted)
    return seat_links.private_page(
        request, "claims/by_link.html", context | {"back": back}, unposted.status
    )


def _take(
    request: HttpRequest, loaded: LoadedGame, seat: Seat, post: Callable[[ClaimFields], object]
) -> Unposted | None:
    """None once the claim is in the thread."""
    if request.method != "POST":
        return Unposted()
    draft = draft_in(request.POST, loaded, seat)
    if "as-before" in request.POST:
        return Unposted(with_standing_claim(draft, loaded))
    try:
        post(fields_of(draft))
    except Refusal as refusal:
        has_lost_the_seat = refusal.code in (Code.NOT_SEATED, Code.LINK_GONE)
        if has_lost_the_seat or is_scripted(request):
            raise
        return Unposted(draft, refusal)
    return None


def _shown(loaded: LoadedGame, seat: Seat, unposted: Unposted) -> Json:
    """A form that was sent keeps its answers, even if the thread has been locked meanwhile."""
    closed = why_no_claim(loaded, seat)
    has_form = closed is None or bool(unposted.draft and unposted.draft.nights)
    form = ClaimForm(loaded, seat, unposted.draft) if has_form else None
    return {"form": form, "problem": unposted.refusal or closed}


def _ask_who(request: HttpRequest, panels: Panels) -> HttpResponse:
    """Everyone round a shared phone may see this page, so it has only what is public."""
    if request.method == "POST":
        raise Refusal(
            Code.NOT_ALLOWED, gettext("On a shared phone, a claim is made in a private turn.")
        )
    loaded = panels.loaded
    closed = {seat: why_no_claim(loaded, seat) for seat in panels.sharers}
    standing = [posted.post for posted in latest_claims(loaded).values()]
    context = {
        "claimants": [seat for seat, refusal in closed.items() if refusal is None],
        "standing": claim_posts(loaded.game).filter(number__in=standing).reverse(),
    }
    return render(request, "claims/who.html", panels.context | context)
