"""A player's entries on their board. They change no game, and so take no game's lock."""

from django.db import transaction

from engine.superposition.claims.history import Cell
from games.claims.reads.board import Edits, Filled, Source
from games.claims.reads.seat_board import stored_entries
from games.models import BoardEntry, Seat


def save_entries(seat: Seat, edits: Edits) -> None:
    """Only these cells are written, so that two devices don't undo each other's work."""
    entries = stored_entries(seat)
    taken_back = [row.pk for row in entries if _is_taken_back(row, edits)]
    rows = [_row(seat, cell, entry) for cell, entry in sorted(edits.items()) if entry]
    with transaction.atomic():
        entries.filter(pk__in=taken_back).delete()
        BoardEntry.objects.bulk_create(
            rows,
            update_conflicts=True,
            unique_fields=["seat", "tenure", "night", "player", "question", "source"],
            update_fields=["targets", "result"],
        )


def clear_entries(seat: Seat) -> None:
    stored_entries(seat).delete()


def _is_taken_back(row: BoardEntry, edits: Edits) -> bool:
    """What was said replaces a guess too, but a guess replaces only a guess."""
    cell = Cell(row.player, row.night, row.question)
    if cell not in edits:
        return False
    entry = edits[cell]
    return entry is None or (entry.source == Source.SAID and row.source == Source.GUESS)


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
