"""Judging a finished game's claims. It plays the game again, so a task does it, once."""

from bisect import bisect

from engine.fields import Json
from engine.superposition.claims.answers import Hindsight
from engine.superposition.claims.hindsight import hindsight
from games.claims.reads.claims import claim_in, claim_posts
from games.claims.reads.history import events_told, public_history
from games.claims.reads.judgements import PART, stored_marks
from games.jobs.replay_parts import pack
from games.jobs.replays import FOR_A_GAME
from games.jobs.retries import lease
from games.models import Game, ReplayPart, StoredReplay
from games.reads.loaded import LoadedGame
from games.reads.records import moves_of
from games.reads.replays import Replay


def judge(key: str) -> None:
    """`key` is of a replay that has been built, so the game is known to play within its budget."""
    replays = StoredReplay.objects.filter(key=key, is_built=True)
    game = Game.objects.filter(pk__in=replays.values("game")).first()
    with lease("game's claims", FOR_A_GAME.seconds) as is_ours:
        if game is None or not is_ours or stored_marks(game, Replay(key)) is not None:
            return
        posts = list(claim_posts(game))
        loaded = LoadedGame(game)
        events = list(events_told(loaded).values_list("number", flat=True))
        claims = [(bisect(events, post.number), claim_in(post)) for post in posts]
        judged = hindsight(public_history(loaded), moves_of(game), claims)
        marks = {post.number: _as_json(each) for post, each in zip(posts, judged, strict=True)}
        ReplayPart.objects.update_or_create(
            replay_id=key, name=PART, defaults={"packed": pack(marks)}
        )


def _as_json(judged: Hindsight) -> Json:
    """Raise `reads.replays.VERSION` when this changes."""
    return {
        "is_true": judged.is_true,
        "lies": [[cell.night, cell.key, *answer] for cell, answer in judged.lies],
        "true_odds": judged.true_odds,
        "exposure": judged.exposure,
    }
