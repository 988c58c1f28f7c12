"""Reading what is entered on a board.

An entry is written "3-1-cop:5:town:said": the seat, night and question, the targets, the result and
the source. A cell alone, "3-1-cop", takes its entry back.
"""

import re

from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop

from engine.superposition.claims.history import Cell, History
from engine.superposition.claims.story import Answer, ClaimError, check_answers
from engine.superposition.role_keys import COP
from games.claims.reads.board import Edits, Filled, Source
from games.refusals import Code, Refusal

_WRITTEN = re.compile(
    r"(?P<seat>[0-9]{1,3})-(?P<night>[0-9]{1,4})-(?P<key>\w+)"
    r"(?::(?P<targets>(?:[0-9]{1,3}(?:,[0-9]{1,3})*)?):(?P<result>\w*):(?P<source>said|guess))?"
)
_WHY_NOT = {
    "not_asked": gettext_noop("That player wasn't asked that question on a night that has ended."),
    "missing": gettext_noop("Everyone names a kill. To leave it blank, take your entry back."),
    "target": gettext_noop("Name one other player who was still in that night."),
    "pair": gettext_noop("Name two different players, or nobody."),
    "result": gettext_noop(
        "An investigation of a player needs its result, town or mafia. Nothing else has one."
    ),
}


def cell_as_text(cell: Cell) -> str:
    return f"{cell.seat}-{cell.night}-{cell.key}"


def entry_as_text(cell: Cell, entry: Filled) -> str:
    targets = ",".join(map(str, entry.answer.targets))
    return f"{cell_as_text(cell)}:{targets}:{entry.answer.result or ''}:{entry.source}"


def edits_in(history: History, fields: QueryDict) -> Edits:
    """From each `entry`, and then from the sheet's own fields, which come where no script runs."""
    if "clear" in fields:
        return {}
    written = fields.getlist("entry")
    if "cell" in fields:
        written.append(_from_the_sheet(fields))
    edits = dict(map(_read, written))
    check_edits(history, edits)
    return edits


def check_edits(history: History, edits: Edits) -> None:
    """Each alone. Entries that clash with each other are kept, and the board says so."""
    for cell, entry in edits.items():
        try:
            check_answers(history, {cell: entry.answer} if entry else {})
        except ClaimError as error:
            raise Refusal(Code.INVALID, gettext(_WHY_NOT[error.reason])) from None


def _from_the_sheet(fields: QueryDict) -> str:
    cell = fields.get("cell", "")
    if "remove" in fields:
        return cell
    targets = "" if "nobody" in fields else ",".join(fields.getlist("target"))
    result = fields.get("result", "") if targets and cell.endswith(COP) else ""
    return f"{cell}:{targets}:{result}:{fields.get('source', '')}"


def _read(text: str) -> tuple[Cell, Filled | None]:
    parts = _WRITTEN.fullmatch(text)
    if parts is None:
        raise Refusal(Code.INVALID, gettext("That is no entry for the board."))
    cell = Cell(int(parts["seat"]), int(parts["night"]), parts["key"])
    if parts["source"] is None:
        return cell, None
    targets = sorted(int(target) for target in parts["targets"].split(",") if target)
    return cell, Filled(Answer(tuple(targets), parts["result"] or None), Source(parts["source"]))
