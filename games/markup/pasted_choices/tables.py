"""Rows of a spreadsheet of choices, put into the words that a line of choices would have."""

import csv
import re
from dataclasses import dataclass
from itertools import compress

from engine.words import gettext
from games.markup import typed
from games.markup.pasted_choices.names import Unclear
from games.markup.pasted_choices.sentences import NO_ACTOR, Sentences

_WHO = re.compile(
    r"(?:(?:what is|what['’]s|your|discord|forum|player|user|nick)\W*)*"
    r"(?:player|name|user|handle|who|who are you|god|actor|sender|from|discord)\W*"
    rf"|{typed.source('choices.player_column')}\W*",
    re.IGNORECASE,
)
_NO_CHOICE = re.compile(
    r"\b(?:results?|backup|alt\w*|reasons?|why|last|previous|if|not|by|notes?|status|alive)\b|%"
    rf"|{typed.source('choices.other_column')}",
    re.IGNORECASE,
)
_NIGHT = re.compile(r"\b(?:night|n) ?(\d{1,4})\b", re.IGNORECASE)
_RETHINK = re.compile(r"\b(?:instead|actually|unless|ignore)\b", re.IGNORECASE)
_BLANK = re.compile(r"[-–—]*|n/a", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    """Its headings, and which column holds what."""

    delimiter: str
    headings: list[str]
    actor: int
    verbs: dict[int, str]
    action: int | None  # a sheet may have a row for each choice, with its verb in a cell
    night: int | None

    def has_row(self, text: str, sentences: Sentences) -> bool:
        cells = _cells(text, self.delimiter)
        return len(cells) > max(self.actor, 1) and not sentences.verbs_in(cells[self.actor])

    def in_words(self, text: str) -> str:
        """Empty if the row has no choice."""
        cells = self._cells(text)
        verbs = self.verbs
        if self.action is not None:
            verbs = dict.fromkeys(verbs, cells[self.action])
        made = [
            f"{verb} {cells[at]}"
            for at, verb in verbs.items()
            if cells[at] and not _BLANK.fullmatch(cells[at])
        ]
        return f"{cells[self.actor] or '?'}: {'; '.join(made)}" if made else ""

    def check(self, text: str, sentences: Sentences, night: int) -> None:
        cells = self._cells(text)
        if any(cells[len(self.headings) :]):
            raise Unclear(gettext("This row has more cells than the heading."))
        if not cells[self.actor]:
            raise Unclear(gettext(NO_ACTOR))
        if self.night is not None and re.sub(r"\D", "", cells[self.night]) != str(night):
            raise Unclear(gettext("This row isn't for this night."))
        for at in compress(range(len(self.headings)), cells):
            heading = self.headings[at]
            is_read = at in (self.actor, self.action) or at in self.verbs
            may_change = not is_read and (
                sentences.verbs_in(cells[at]) or _RETHINK.search(cells[at])
            )
            if may_change and not sentences.keys_in(heading):
                message = gettext("The column “{title}” may change this choice.")
                raise Unclear(message.format(title=heading[:60]))

    def _cells(self, text: str) -> list[str]:
        cells = _cells(text, self.delimiter)
        return cells + [""] * (len(self.headings) - len(cells))


def table_headed(text: str, sentences: Sentences, night: int) -> Table | None:
    for delimiter in "\t|;,":
        if delimiter in text and (
            table := _table(_cells(text, delimiter), delimiter, sentences, night)
        ):
            return table
    return None


def _table(headings: list[str], delimiter: str, sentences: Sentences, night: int) -> Table | None:
    def column(pattern: str | re.Pattern[str]) -> int | None:
        fits = (at for at, heading in enumerate(headings) if re.fullmatch(pattern, heading.lower()))
        return next(fits, None)

    actor = column(_WHO)
    if actor is None and not headings[0] and all(map(sentences.ends_in_a_verb, headings[1:])):
        actor = 0
    if actor is None or any(_names_a_choice(heading, sentences) for heading in headings):
        return None
    verbs = {
        at: sentences.verb_for(heading)
        for at, heading in enumerate(headings)
        if len(sentences.keys_in(heading)) == 1
        and not _NO_CHOICE.search(heading)
        and all(
            int(number) == night for number in _NIGHT.findall(typed.with_english_phases(heading))
        )
    }
    action = None
    target = column(f"target|choice|points at|{typed.source('choices.target_column')}")
    if not verbs and target is not None:
        verbs = {target: ""}
        action = column(f"action|ability|verb|{typed.source('choices.action_column')}")
    if not any(map(sentences.keys_in, headings)) and not verbs:
        return None
    return Table(
        delimiter,
        headings,
        actor,
        verbs,
        action,
        column(f"night|phase|{typed.source('choices.night_column')}"),
    )


def _names_a_choice(cell: str, sentences: Sentences) -> bool:
    words = re.findall(r"\w+", cell)
    return bool(sentences.verbs_in(cell)) and any(map(sentences.names.is_named_by, words))


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == "|":
        text = text.strip().removeprefix("|").removesuffix("|")
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip() for cell in cells] or [""]
