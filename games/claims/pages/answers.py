"""The engine's answers about a board, with players for seats and figures for thousandths."""

from collections import Counter

from engine.fields import Json
from engine.superposition.claims import what_if
from engine.superposition.claims.answers import Misfit
from engine.superposition.claims.check import rows_at_misfit
from engine.superposition.claims.history import Row, as_odds
from engine.superposition.claims.rows import name_odds
from games.claims.pages.wording import odds_of
from games.claims.reads.board import Board
from games.models import Seat


def misfit(board: Board, found: Misfit, names_a_player: bool) -> Json:
    history = board.history
    day = sum(place <= found.event for place in history.nights)
    told: Json = {
        "reason": found.reason,
        "is_night": history.events[found.event].kind == "night",
        "day": day,
        "night": day - 1,
    }
    if found.seat is not None and (names_a_player or found.reason != "result"):
        told["player"] = board.players[found.seat]
        told["went_out"] = found.seat in history.events[found.event].flips
    if found.reason == "scoreboard" and (rows := rows_at_misfit(history, board.story)):
        told |= _against_the_scoreboard(board, day - 1, rows)
    return told


def _against_the_scoreboard(board: Board, night: int, rows: list[Row]) -> Json:
    """Marks each row that the real scoreboard lacks, and lists the real rows that are left over."""
    lines = board.history.scoreboard(night)
    named = {line.seat: line.row for line in lines if line.seat is not None}
    left = Counter(line.row for line in lines if line.seat is None)
    unnamed = Counter(row for seat, row in enumerate(rows) if seat not in named)
    would_be = []
    for seat, row in enumerate(rows):
        # Of several equal rows, none is more to blame than another.
        is_missing = named[seat] != row if seat in named else unnamed[row] > left[row]
        would_be.append({"player": board.players[seat], "is_missing": is_missing, **odds_of(row)})
    left_over = [odds_of(row) for row in sorted((left - unnamed).elements(), reverse=True)]
    left_over += [
        {"player": board.players[seat], **odds_of(row)}
        for seat, row in named.items()
        if row != rows[seat]
    ]
    return {"would_be": would_be, "left_over": left_over}


def odds_by_name(board: Board) -> Json:
    history = board.history
    found = name_odds(history, board.story)
    lines = history.scoreboard(len(history.nights) - 1)
    rows: list[Json] = [
        {"player": board.players[seat], "number": lines[found.lines[seat]].number}
        | odds_of(found.rows[seat])
        for seat in history.living()
    ]
    rows.sort(key=lambda row: -row["mafia"]["permille"])
    return {"is_exact": found.is_exact, "day": len(history.nights), "rows": rows}


def if_voted_out(board: Board, player: Seat) -> Json:
    found = what_if.if_voted_out(board.history, board.story, player.number)
    sides = [
        {
            "side": side,
            "chance": as_odds(fate.chance),
            "winner": fate.winner,
            "others": [
                {"player": board.players[seat], "chance": as_odds(chance)}
                for seat, chance in sorted(fate.others.items(), key=lambda other: -other[1])
            ],
        }
        for side, fate in sorted(found.sides.items())
    ]
    return {"is_exact": found.is_exact, "sides": sides}


def if_killing(board: Board) -> Json:
    assert board.reader is not None
    found = what_if.if_killing(board.history, board.story, board.reader)
    rows = [{"player": board.players[seat], **odds_of(row)} for seat, row in found.after.items()]
    return {"is_exact": found.is_exact, "before": odds_of(found.before), "rows": rows}
