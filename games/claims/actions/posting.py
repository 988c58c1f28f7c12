"""Posting a claim. Nothing here looks at what the seat really did."""

from django.utils.translation import gettext

from engine.superposition.claims.story import (
    Claim,
    ClaimError,
    check_claim,
    read_claim,
    write_claim,
)
from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.play.bot_clock import wake_bots
from games.actions.play.turns import end_turn
from games.actions.play.vote import post_count_if_due
from games.actions.seats.activity import note_post
from games.actions.update import GameUpdate
from games.claims.actions.fields import ClaimedOdds, ClaimFields, Nights
from games.claims.reads.claims import check_may_claim, claim_in, claim_posts
from games.claims.reads.history import public_history
from games.claims.reads.questions import refusal_of
from games.desk.actions.seat_links import updating_by_link
from games.models import Post, Seat, User
from games.reads import quotas
from games.reads.devices import check_shares
from games.reads.drafts import VotePlan
from games.reads.permissions import seated
from games.refusals import Code, Refusal


@action(rights.player, limits.POSTS)
def make_claim(
    update: GameUpdate, user: User, nights: Nights, odds: ClaimedOdds | None = None
) -> Post:
    return _post_as_sent(update, seated(update, user.pk), ClaimFields(nights=nights, odds=odds))


@action(rights.device_owner, limits.POSTS)
def claim_in_turn(
    update: GameUpdate, user: User, seat: Seat, nights: Nights, odds: ClaimedOdds | None = None
) -> None:
    """It ends the turn, as the form stands under the seat's news."""
    check_shares(update, user.pk, seat)
    _post_as_sent(update, seat, ClaimFields(nights=nights, odds=odds))
    assert update.phase is not None
    end_turn(update, user, seat, update.phase.index)


def claim_by_link(key: str, sent: ClaimFields) -> None:
    with updating_by_link(key, limits.POSTS) as (update, seat):
        _post_as_sent(update, seat, sent)


def _post_as_sent(update: GameUpdate, seat: Seat, sent: ClaimFields) -> Post:
    try:
        claim = read_claim(seat.number, sent.model_dump())
    except ClaimError as error:
        raise refusal_of(error) from None
    return post_claim(update, seat, claim)


def post_claim(update: GameUpdate, seat: Seat, claim: Claim) -> Post:
    """For a person or a bot. A repeat of the claim that stands gives that claim's post."""
    assert claim.seat == seat.number
    check_may_claim(update, seat)
    history = public_history(update)
    if claim.nights < len(history.nights):
        last = len(history.nights) - 1
        raise Refusal(
            Code.TOO_LATE,
            gettext(
                "Night {night} has ended, and your claim left it out. Check it, and post again."
            ).format(night=last),
        )
    try:
        check_claim(history, claim)
    except ClaimError as error:
        raise refusal_of(error) from None
    if not claim.answers:
        raise Refusal(
            Code.EMPTY, gettext("There is nothing to claim, as no night has asked anything yet.")
        )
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
        topic=Post.CLAIM,
        data=seat.holder | {"claim": write_claim(claim)},
    )
    note_post(update, seat, post)
    wake_bots(update)
    post_count_if_due(update, post)
    return post
