"""The replay's chapter on claims."""

from collections import defaultdict

from engine.fields import Json
from engine.superposition.claims.history import Cell, Row
from engine.superposition.claims.story import Answer, Claim
from games.claims.pages import wording
from games.claims.reads.claims import claim_in, claim_posts
from games.claims.reads.judgements import awaited_marks
from games.reads.loaded import LoadedGame
from games.reads.replays import Replay


def judged_claims(loaded: LoadedGame | None, replay: Replay | None) -> Json | None:
    """An uploaded record has no game, and so no claims."""
    posts = list(claim_posts(loaded.game)) if loaded and replay else []
    if not (posts and loaded and replay):
        return None
    marks = awaited_marks(loaded.game, replay)
    if marks is None:
        return {"is_awaited": True}
    days: dict[int, Json] = defaultdict(lambda: {"true": [], "false": []})
    for post in posts:
        if mark := marks.get(post.number):  # or else it was hidden a moment ago
            claim = claim_in(post)
            shown = {"post": post, "exposure": mark["exposure"], **_lies(claim, mark)}
            days[claim.nights]["true" if mark["is_true"] else "false"].append(shown)
    return {
        "days": [{"number": number, **claims} for number, claims in days.items()],
        "true_posts": {number for number, mark in marks.items() if mark["is_true"]},
        "false_posts": {number for number, mark in marks.items() if not mark["is_true"]},
    }


def _lies(claim: Claim, mark: Json) -> Json:
    lies = []
    for night, key, targets, result in mark["lies"]:
        said = wording.answer_of(key, claim.answers[Cell(claim.seat, night, key)])
        real = wording.answer_of(key, Answer(tuple(targets), result))
        lies.append({"night": night, "said": said, "real": real})
    odds = None
    if claim.odds and mark["true_odds"]:
        real_odds = Row(*mark["true_odds"])
        odds = {"said": wording.odds_of(claim.odds), "real": wording.odds_of(real_odds)}
    return {"lies": lies, "odds": odds}
