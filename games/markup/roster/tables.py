"""Finding the column of names in rows from a spreadsheet."""

import csv
import re
from collections import Counter
from dataclasses import replace

from games.markup import typed
from games.markup.roster import notes
from games.markup.roster.entries import Entry, Reason
from games.markup.roster.headings import labelled
from games.markup.roster.lines import Line, line_of

_LONGEST_ROW = 100_000  # the csv module refuses a longer cell
_MOST_COLUMNS = 60
_MOST_TITLE_ROWS = 12
_SITE = r"(?:discord|forum|mafiascum|site|in-?game|display|screen|preferred|your)"
# The best heading first.
_NAMES_HEADINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?:(?:player|user|your|full|nick)['’]?s?['’]?[ _]?)?names?|players?|participants?",
        typed.source("roster.name_column"),
        rf"(?:{_SITE}[ _/]){{0,3}}(?:(?:user[ _]?|nick)?name|handle|nick|tag|alias|ign)",
        r"(?:what|which|please|enter|your|who|how)\b.*\b(?:(?:user|nick)?name|handle|call)\b.*",
        rf"{_SITE}|user|member|person|people|attendee|guest|who|who are you|(?:first|real) name",
    )
]
_OTHER_HEADING = re.compile(
    r"time ?stamp|date|(?:start |completion )?time|time ?zone|tz|e-?mail(?: address)?|phone|#|no\."
    r"|id|number|seat|slot|paid|pronouns|notes?|comments?|status|role|alignment|confirmed|score",
    re.IGNORECASE,
)
_ASKS_IF_PLAYING = re.compile(r"\b(?:play(?:ing)?|in|attending|coming|join(?:ing)?|rsvp)\W*$", re.I)
# A row's number, a bullet, a date, an address or a tick.
_NO_NAME = re.compile(
    r"[\W\d]*(?:T[\d:.]+Z?|[AP]M)?(?: ?(?-i:[A-Z]{2,3}T|UTC)[\d+:-]*)?|[^\s@]+@[^\s@]+"
    r"|yes|no|true|false|x|(?:\w{3,9},? )?(?:\d\d?[ -][a-z]{3,9}|[a-z]{3,9} \d\d?),?[ -]\d{4}\b.*",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?:grand |sub)?totals?(?: players)?\W*\d*|count|sum", re.IGNORECASE)

Row = list[str]


def names_column(lines: list[str]) -> tuple[list[Line], list[Entry]] | None:
    """The column's cells, and what was left out. None if the lines are no table."""
    for delimiter in "\t;,|":
        if sum(delimiter in line for line in lines) < 2:
            continue
        rows = [_cells(line, delimiter) for line in lines]
        if table := _with_headings(rows) or _with_no_headings(rows, delimiter):
            return table
    return None


def _cells(line: str, delimiter: str) -> Row:
    row = next(csv.reader([line[:_LONGEST_ROW]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in row[:_MOST_COLUMNS]]


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _worded_columns(rows: list[Row]) -> list[int]:
    """Those in which most of the filled cells could be names."""
    lead: Counter[int] = Counter()
    for row in rows:
        for column, cell in enumerate(row if len(row) > 1 else ()):
            if cell:
                lead[column] += -1 if _NO_NAME.fullmatch(cell[:100]) else 1
    return sorted(column for column in lead if lead[column] > 0)


def _with_headings(rows: list[Row]) -> tuple[list[Line], list[Entry]] | None:
    wide = [at for at, row in enumerate(rows) if len(row) > 1 and any(row)]
    for at in wide[:_MOST_TITLE_ROWS]:
        headings = [re.sub(r"\(.*|[?:*]+$", "", cell[:100]).strip() for cell in rows[at]]
        ranked = [
            column
            for pattern in _NAMES_HEADINGS
            for column, heading in enumerate(headings)
            if pattern.fullmatch(heading)
        ]
        if not ranked and not (at == wide[0] and any(map(_OTHER_HEADING.fullmatch, headings))):
            continue
        worded = _worded_columns(rows[at + 1 :])
        unknown = [
            column for column in worded if not _OTHER_HEADING.fullmatch(_cell(headings, column))
        ]
        columns = [column for column in ranked if column in worded][:1] or unknown
        if len(columns) == 1:
            return _take(columns[0], rows[at + 1 :], above=rows[: at + 1])
        if columns:
            return [], [Entry(", ".join(filter(None, rows[at])), Reason.UNCLEAR)]
    return None


def _with_no_headings(rows: list[Row], delimiter: str) -> tuple[list[Line], list[Entry]] | None:
    wide = [row for row in rows if len(row) > 1]
    worded = _worded_columns(wide)
    if not worded or 2 * len(wide) <= sum(map(any, rows)):
        return None
    firsts = [line_of(row[0]) for row in wide]
    if all(first.is_marked for first in firsts):
        return None  # a list, with tabs or commas after its numbers or names
    # Commas with nothing but words between them only stand between names.
    has_data = any(
        all(_cell(row, column) for row in wide)
        and all(_NO_NAME.fullmatch(row[column][:100]) for row in wide[1:])
        for column in range(len(wide[0]))
    )
    if not (has_data or worded[0] > 0 or delimiter == "\t"):
        return None
    top = rows.index(wide[0]) if worded[0] else 0
    # Words above a column of numbers or dates are its heading.
    if has_data and len(_worded_columns(wide[:1])) == len(wide[0]) > len(worded):
        top = rows.index(wide[0]) + 1
    return _take(worded[0], rows[top:], above=rows[:top])


def _take(column: int, rows: list[Row], above: list[Row]) -> tuple[list[Line], list[Entry]]:
    left_out = [Entry(" ".join(filter(None, row)), Reason.HEADING) for row in above if any(row)]
    headings = above[-1] if above else []
    asking = [at for at, heading in enumerate(headings) if _ASKS_IF_PLAYING.search(heading[:100])]
    lines = []
    others = []
    for row in rows:
        # A row with no delimiter in it was typed by hand.
        name = row[0] if len(row) == 1 else _cell(row, column)
        rest = [cell for cell in row if cell and cell != name]
        filled = ", ".join(filter(None, row))
        if row == headings or any(map(_TOTAL.fullmatch, row[: column + 1])):
            left_out += [Entry(filled, Reason.OUTSIDE_THE_LIST)] if filled else []
        elif name and _is_not_playing(rest, [row[at] for at in asking if at < len(row)]):
            left_out.append(Entry(filled, Reason.NOT_PLAYING))
        elif not name and len(rest) == 1 and labelled(rest[0]):
            lines.append(Line(rest[0]))
        elif name:
            is_heading = not rest and (labelled(name) or name.endswith(":"))
            line = line_of(name)
            lines.append(line if is_heading or len(row) == 1 else replace(line, is_marked=True))
        others += [cell for cell in rest if any(map(str.isalpha, cell))]
    if others:
        left_out.append(Entry(", ".join(dict.fromkeys(others)), Reason.OTHER_COLUMNS))
    return lines, left_out


def _is_not_playing(cells: list[str], answers: list[str]) -> bool:
    if any(re.match(r"(?:no|n|false)\b", answer, re.IGNORECASE) for answer in answers):
        return True
    return any(notes.NOT_PLAYING.fullmatch(cell[:100]) for cell in cells)
