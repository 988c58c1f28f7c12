"""A claim, laid out for its templates."""

from engine.fields import Json
from engine.superposition.claims.history import Row, as_odds
from engine.superposition.claims.story import Answer, Claim
from games.claims.reads.questions import in_form_order, label_of


def nights_of(claim: Claim) -> list[Json]:
    """Those that asked anything."""
    nights: dict[int, list[Json]] = {}
    for cell in in_form_order(claim.answers):
        nights.setdefault(cell.night, []).append(answer_of(cell.key, claim.answers[cell]))
    return [{"number": number, "answers": answers} for number, answers in nights.items()]


def answer_of(key: str, answer: Answer) -> Json:
    return {"key": key, "label": label_of(key), **answer._asdict()}


def odds_of(row: Row) -> Json:
    return {"mafia": as_odds(row.mafia), "dead": as_odds(row.dead)}
