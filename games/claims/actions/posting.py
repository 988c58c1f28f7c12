"""Posting a claim. Nothing here looks at what the seat really did."""

from engine.superposition.claims.story import Claim, ClaimError, check_claim, write_claim
from games.actions.play.vote import post_count_if_due
from games.actions.seats.activity import note_post
from games.actions.update import GameUpdate
from games.claims.reads.claims import TOPIC, check_may_claim, claim_in, claim_posts
from games.claims.reads.history import public_history
from games.claims.reads.questions import refusal_of
from games.models import Post, Seat
from games.reads import quotas
from games.reads.drafts import VotePlan
from games.refusals import Code, Refusal


def post_claim(update: GameUpdate, seat: Seat, claim: Claim) -> Post:
    """For a person or a bot. A repeat of the claim that stands gives that claim's post."""
    assert claim.seat == seat.number
    check_may_claim(update, seat)
    history = public_history(update)
    if claim.nights < len(history.nights):
        raise Refusal(
            Code.TOO_LATE, "Another night has ended since you began this claim. Add it, and post."
        )
    try:
        check_claim(history, claim)
    except ClaimError as error:
        raise refusal_of(error) from None
    if not claim.answers:
        raise Refusal(Code.EMPTY, "There is nothing to claim, as no night has asked anything yet.")
    standing = claim_posts(update.game).filter(seat=seat).last()
    if standing and write_claim(claim_in(standing)) == write_claim(claim):
        return standing  # sent twice
    if quotas.has_quotas(update.game):
        quotas.check_cap(update, seat, VotePlan(None, None), vote_only=False, now=update.now)
        update.refresh(seat)  # the composer says what is left
    post = update.add_post(
        Post.Kind.PLAYER,
        seat=seat,
        tenure=seat.tenure,
        topic=TOPIC,
        data=seat.holder | {"claim": write_claim(claim)},
    )
    note_post(update, seat, post)
    post_count_if_due(update, post)
    return post
