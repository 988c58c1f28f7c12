"""A claim is a player's post with a topic, so it is stored as data and worded when shown."""

from typing import NamedTuple

from django.db.models import Max, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from engine.superposition.claims.history import History
from engine.superposition.claims.story import Claim, read_claim
from engine.superposition.claims.truth import true_claim
from engine.superposition.setup import NAMED
from games.models import Game, Post, Seat
from games.reads.loaded import LoadedGame
from games.reads.permissions import check_may_talk
from games.reads.visibility import seat_view
from games.refusals import Code, Refusal


class PostedClaim(NamedTuple):
    post: int  # its number
    claim: Claim


def claim_posts(game: Game) -> QuerySet[Post]:
    """Oldest first. One that a mod has hidden doesn't count."""
    return game.posts.filter(topic=Post.CLAIM, hidden_because="")


def claim_in(post: Post) -> Claim:
    return read_claim(post.data["seat"], post.data["claim"])


def latest_claims(loaded: LoadedGame) -> dict[int, PostedClaim]:
    """By seat, oldest first. A claim stays with its seat, when its player goes out or leaves."""
    posts = claim_posts(loaded.game)
    latest = posts.order_by().values("seat").annotate(last=Max("number")).values("last")
    return {
        data["seat"]: PostedClaim(number, read_claim(data["seat"], data["claim"]))
        for number, data in posts.filter(number__in=latest).values_list("number", "data")
    }


def truth_of(loaded: LoadedGame, history: History, seat: Seat) -> Claim:
    """What the seat's form opens with. It is the seat's secret."""
    secret = salted_hmac("claims", f"{loaded.game.code}:{seat.number}").hexdigest()
    truth = true_claim(history, seat_view(loaded, seat), secret)
    if history.setup.scoreboard == NAMED:  # everyone has seen their odds
        return Claim(truth.seat, truth.nights, truth.answers)
    return truth


def check_has_claims(loaded: LoadedGame) -> None:
    if not loaded.variant.has_claims:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("{game} has no claims.").format(game=loaded.variant.title)
        )


def check_may_claim(loaded: LoadedGame, seat: Seat) -> None:
    check_has_claims(loaded)
    if loaded.game.is_over:
        raise Refusal(Code.NOT_IN_PLAY, gettext("The game is over."))
    if loaded.phase is None:
        raise Refusal(Code.NOT_IN_PLAY, gettext("The game hasn't started."))
    if loaded.phase.is_welcome:
        raise Refusal(
            Code.WRONG_PHASE, gettext("There is nothing to claim until a night has ended.")
        )
    check_may_talk(loaded, seat)


def why_no_claim(loaded: LoadedGame, seat: Seat) -> Refusal | None:
    try:
        check_may_claim(loaded, seat)
    except Refusal as refusal:
        return refusal
    return None


def may_claim(loaded: LoadedGame, seat: Seat) -> bool:
    return why_no_claim(loaded, seat) is None
