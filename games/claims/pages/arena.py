"""What the arena shows of the claims: last night's part of each, the newest first."""

from engine.fields import Json
from engine.superposition.forms import KILL
from games.claims.pages import wording
from games.claims.reads.claims import latest_claims
from games.reads.loaded import LoadedGame


def claims_of_last_night(loaded: LoadedGame) -> list[Json]:
    if not (loaded.variant.has_claims and loaded.is_day and loaded.phase):
        return []
    day = loaded.phase.number
    claims = [posted.claim for posted in reversed(latest_claims(loaded).values())]
    return [
        {
            "seat": claim.seat,
            "answers": [
                answer | {"arrow": _arrow(claim.seat, answer)}
                for answer in wording.nights_of(claim)[-1]["answers"]
                if answer["targets"]
            ],
            "odds": claim.odds and wording.odds_of(claim.odds),
        }
        for claim in claims
        if claim.nights == day
    ]


def _arrow(seat: int, answer: Json) -> str:
    """Only kills and results have one, as more would be a tangle."""
    kind = KILL if answer["key"] == KILL else answer["result"]
    return f"{seat} {answer['targets'][0]} {kind}" if kind else ""
