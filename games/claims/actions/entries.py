"""A player's entries on their board. They change no game, and so take no game's lock."""

from django.db import transaction

from engine.superposition.claims.history import Cell
from games.claims.reads.board import Edits, Filled
from games.claims.reads.seat_board import stored_entries
from games.models import BoardEntry, Seat


def save_entries(seat: Seat, edits: Edits) -> None:
    """Only these cells are written, so that two devices don't undo each other's work."""
    entries = stored_entries(seat)
    stored = entries.values_list("pk", "player", "night", "question")
    emptied = {cell for cell, entry in edits.items() if entry is None}
    taken_back = [pk for pk, *cell in stored if tuple(cell) in emptied]
    rows = [_row(seat, cell, entry) for cell, entry in sorted(edits.items()) if entry]
    with transaction.atomic():
        entries.filter(pk__in=taken_back).delete()
        BoardEntry.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["seat", "tenure", "night", "player", "question"],
            update_fields=["targets", "result", "source"],
        )


def clear_entries(seat: Seat) -> None:
    stored_entries(seat).delete()


def _row(seat: Seat, cell: Cell, entry: Filled) -> BoardEntry:
    return BoardEntry(
        seat=seat,
        tenure=seat.tenure,
        user_id=seat.user_id,
        night=cell.night,
        player=cell.seat,
        question=cell.key,
        targets=list(entry.answer.targets),
        result=entry.answer.result or "",
        source=entry.source,
    )
