"""What bots do with claims: make one, answer from it, and call out those that don't fit."""

from collections.abc import Sequence
from functools import partial

from engine.contract import BotVote
from engine.superposition import call_outs, talk
from engine.superposition.claims.story import Claim, story_of
from engine.superposition.setup import NAMED
from engine.talk import Query, Remark
from games.actions.play.bot_clock import first_turns_end, rng
from games.actions.play.bot_minds import Mind, Step
from games.actions.play.bot_remarks import Saying
from games.actions.update import GameUpdate
from games.claims.actions.posting import post_claim
from games.claims.reads.claims import claim_posts, truth_of
from games.models import Game, Post, Seat

SMALL_TABLE = 12  # up to here every bot claims, as the exact check needs them all
VOLUNTEERS = 3  # at a larger one. Any other bot claims when it is called on.
CALL_OUTS_A_DAY = 3


def make_claim(mind: Mind, is_called_on: bool) -> Step | None:
    """Once a day, so that one which a mod has hidden isn't posted again."""
    loaded = mind.loaded
    if not loaded.variant.has_claims or not loaded.is_day or _own_claim(mind):
        return None
    today = loaded.game.posts.filter(topic=Post.CLAIM, phase=mind.phase)
    claimed = set(today.values_list("seat", flat=True))
    is_wanted = len(loaded.living) <= SMALL_TABLE or len(claimed) < VOLUNTEERS
    if mind.seat.pk in claimed or not (is_called_on or (is_wanted and mind.phase.is_open)):
        return None
    truth = truth_of(loaded, mind.sight.history, mind.seat)
    claim = mind.policy.claim(mind.sight, truth, rng) if truth.answers else None
    return partial(_post, claim) if claim else None


def _post(claim: Claim, update: GameUpdate, seat: Seat) -> None:
    post_claim(update, seat, claim)


def awaits_claims(mind: Mind) -> bool:
    """It hears the other bots out before it votes."""
    loaded = mind.loaded
    if not _listens(mind) or len(loaded.living) > SMALL_TABLE:
        return False
    nights = len(mind.sight.history.nights)
    heard = {seat for seat, claim in mind.sight.claims.items() if claim.nights == nights}
    is_owed = any(seat.is_bot and seat.number not in heard for seat in loaded.living)
    return is_owed and mind.now < first_turns_end(loaded)


def _listens(mind: Mind) -> bool:
    game = mind.loaded.game
    return game.variant.has_claims and game.has_board and game.bot_level == Game.BotLevel.SHARP


def _own_claim(mind: Mind) -> Claim | None:
    """Only one that covers last night."""
    claim = mind.sight.claims.get(mind.seat.number)
    return claim if claim and claim.nights == len(mind.sight.history.nights) else None


def answer(mind: Mind, post: int, queries: Sequence[Query], is_pointed: bool) -> Saying | None:
    claim = _own_claim(mind)
    if not is_pointed:
        queries = _worth_answering(mind, claim, post, queries)
    odds_are_public = mind.sight.history.setup.scoreboard == NAMED
    sentences = [each for query in queries for each in talk.answer(claim, query, odds_are_public)]
    if not sentences:
        return None
    saying = Saying("question", list(dict.fromkeys(sentences)), post)
    must_answer = is_pointed or any(query.target is not None for query in queries)
    text = saying.text(mind.loaded)
    is_its_own = claim and any(talk.concerns(claim, query) for query in queries)
    earlier = mind.own_remarks if is_its_own else mind.remarks
    return saying if must_answer or all(said.text != text for said in earlier) else None


def _worth_answering(
    mind: Mind, claim: Claim | None, post: int, queries: Sequence[Query]
) -> list[Query]:
    """Of questions to the whole table. What holds for everyone is said once."""
    loaded = mind.loaded
    given = sum(remark.data.get("answers") == post for remark in mind.remarks)
    all_may = len(loaded.living) <= SMALL_TABLE and not loaded.game.kind.is_plain
    if claim is None or (given >= VOLUNTEERS and not all_may):
        return []
    return [
        query
        for query in queries
        if talk.concerns(claim, query) or (query.target is None and not given)
    ]


def retorts(mind: Mind, voter: int) -> list[Remark]:
    claim = _own_claim(mind)
    return talk.retorts(claim, voter) if claim else []


def in_keeping(mind: Mind, vote: BotVote) -> BotVote:
    claim = _own_claim(mind)
    return talk.in_keeping(vote, claim, rng) if claim else vote


def call_out(mind: Mind) -> Saying | None:
    """From public claims alone, so that anyone can check it on their own board."""
    if not (_listens(mind) and mind.phase.is_open) or awaits_claims(mind):
        return None
    calls = [post.number for post in mind.remarks if post.data["cue"] == "misfit"]
    if len(calls) >= CALL_OUTS_A_DAY:
        return None
    if calls and not claim_posts(mind.loaded.game).filter(number__gt=calls[-1]).exists():
        return None
    story = story_of(mind.sight.claims.values())
    remark = call_outs.call_out(mind.sight.history, story, mind.seat.number, is_again=bool(calls))
    return Saying("misfit", [remark]) if remark else None
