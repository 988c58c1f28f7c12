"""Reading a claim's form."""

from django.http import QueryDict

from engine.superposition.claims.history import Cell, Row, question_keys
from engine.superposition.claims.story import Answer, Claim, write_claim
from engine.superposition.role_keys import COP, MAFIA, TOWN
from games.actions.fields import whole_number
from games.claims.actions.fields import ClaimFields
from games.claims.pages.form import answer_field, result_field, row_value
from games.claims.reads.claims import latest_claims
from games.claims.reads.history import public_history
from games.claims.reads.questions import odds_on_offer
from games.models import Seat
from games.reads.loaded import LoadedGame


def draft_in(sent: QueryDict, loaded: LoadedGame, seat: Seat) -> Claim:
    """What the form says, valid or not. It may be from before the latest night."""
    history = public_history(loaded)
    nights = min(max(whole_number(sent.get("nights")) or 0, 0), len(history.nights))
    cells = [ask.cell for ask in history.asks_of(seat.number) if ask.cell.night < nights]
    rows = odds_on_offer(history) if nights else []
    odds: Row | None = next((row for row in rows if row_value(row) == sent.get("odds")), None)
    return Claim(seat.number, nights, {cell: _answer_in(sent, cell) for cell in cells}, odds)


def _answer_in(sent: QueryDict, cell: Cell) -> Answer:
    named = [
        whole_number(sent.get(answer_field(cell.night, key))) for key in question_keys(cell.key)
    ]
    targets = tuple(sorted(seat for seat in named if seat is not None))
    result = sent.get(result_field(cell.night))
    # A result's tick can't be taken off again, so it may be left over from another answer.
    has_result = cell.key == COP and bool(targets) and result in (TOWN, MAFIA)
    return Answer(targets, result if has_result else None)


def with_standing_claim(draft: Claim, loaded: LoadedGame) -> Claim:
    posted = latest_claims(loaded).get(draft.seat)
    if posted is None:
        return draft
    said = posted.claim
    odds = said.odds if said.nights == draft.nights else draft.odds
    return Claim(draft.seat, draft.nights, {**draft.answers, **said.answers}, odds)


def fields_of(draft: Claim) -> ClaimFields:
    return ClaimFields.model_validate(write_claim(draft))
