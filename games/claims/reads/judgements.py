"""Which of a finished game's claims were true. It is kept with the replay, not the record."""

import time

from engine.fields import Json
from games import queue
from games.claims.reads.claims import claim_posts
from games.locks.admission import step_aside
from games.models import Game
from games.reads.replays import NotReady, Replay, let_go_of_the_database

PART = "claims"
_LOOKS = 20
_LOOK_EVERY_SECONDS = 0.25


def stored_marks(game: Game, replay: Replay) -> dict[int, Json] | None:
    """By post. None until they are made, and again if a mod has hidden or shown a claim since."""
    try:
        marks = {int(number): mark for number, mark in replay.part(PART).items()}
    except NotReady:
        return None
    return (
        marks if marks.keys() == set(claim_posts(game).values_list("number", flat=True)) else None
    )


def awaited_marks(game: Game, replay: Replay) -> dict[int, Json] | None:
    """None if they take longer than the rest of the replay should wait."""
    if not game.is_over:
        raise ValueError("the truth of a claim stays secret until its game is over")
    marks = stored_marks(game, replay)
    if marks is not None or not queue.send("judge_claims", replay.key):
        return marks
    for _ in range(_LOOKS):
        if (marks := stored_marks(game, replay)) is not None:
            break
        step_aside()
        let_go_of_the_database()
        time.sleep(_LOOK_EVERY_SECONDS)
    return marks
