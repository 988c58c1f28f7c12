"""Reading the claim form, posting a claim, and listing claims."""

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from engine.superposition.claims.story import write_claim
from games.api.access import viewer_for
from games.api.offering import offer
from games.api.paging import Page, Paging, page_by
from games.api.routes import Router
from games.claims.actions.fields import ClaimedOdds, ClaimFields
from games.claims.actions.posting import make_claim
from games.claims.reads.claims import check_may_claim, claim_posts, latest_claims, truth_of
from games.claims.reads.history import public_history
from games.claims.reads.questions import label_of, odds_on_offer
from games.models import Post
from games.reads.permissions import seated

router = Router(tags=["Claims"])


class ClaimQuestion(BaseModel):
    night: int
    key: str
    label: str
    options: list[int]
    size: int = Field(description="How many different seats an answer names.")
    is_optional: bool = Field(description="Whether it may name nobody.")


class ClaimFormView(BaseModel):
    questions: list[ClaimQuestion] = Field(description="They come from public facts alone.")
    rows: list[ClaimedOdds] = Field(description="The odds that the scoreboard leaves open.")
    truth: ClaimFields = Field(description="Your own nights and odds. Change any, and post it.")


class ClaimView(ClaimFields):
    post: int = Field(description="The number of its post.")
    seat: int
    is_latest: bool = Field(description="A seat's later claim replaces its earlier ones.")


@router.get("/games/{slug:code}/claim-form", summary="See your claim's questions, and the truth")
def get_claim_form(request: HttpRequest, code: str) -> ClaimFormView:
    viewer = viewer_for(request, code)
    loaded = viewer.loaded
    seat = seated(loaded, viewer.user.pk if viewer.user else None)
    check_may_claim(loaded, seat)
    history = public_history(loaded)
    questions = [
        ClaimQuestion(
            night=ask.cell.night,
            key=ask.cell.key,
            label=label_of(ask.cell.key),
            options=list(ask.options),
            size=ask.size,
            is_optional=ask.is_optional,
        )
        for ask in history.asks_of(seat.number)
    ]
    return ClaimFormView(
        questions=questions,
        rows=[ClaimedOdds(mafia=row.mafia, dead=row.dead) for row in odds_on_offer(history)],
        truth=ClaimFields.model_validate(write_claim(truth_of(loaded, history, seat))),
    )


@router.get_for_anyone("/games/{slug:code}/claims", summary="List the claims")
def list_claims(request: HttpRequest, code: str, paging: Query[Paging]) -> Page[ClaimView]:
    loaded = viewer_for(request, code).loaded
    latest = {posted.post for posted in latest_claims(loaded).values()}

    def view_of(post: Post) -> ClaimView:
        about = {"post": post.number, "seat": post.data["seat"], "is_latest": post.number in latest}
        return ClaimView.model_validate(post.data["claim"] | about)

    return page_by("number", claim_posts(loaded.game), paging, view_of)


offer(router, "claims", make_claim, "Post a claim, true or not")
