"""The grid of a phase's choices, and what a mod is told before ending it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext, to_locale

from engine.lists import in_words
from games.desk.reads.entries import PASS, Entry, digest_of, entries_of
from games.languages import wording
from games.markup.typed import verb_in
from games.models import Seat
from games.reads.loaded import LoadedGame


@dataclass(frozen=True)
class Cell:
    name: str
    key: str
    label: str
    blank: str  # what a pass comes to
    options: list[Seat]
    not_offered: list[int]  # of the living
    saved: int | None
    shown: int | None  # differs while the rules forbid what the mod chose
    target: Seat | None
    is_missing: bool
    is_left_to_chance: bool
    is_lone: bool  # half a pair

    @property
    def chosen(self) -> Seat | None:
        return next((seat for seat in self.options if seat.number == self.shown), None)


@dataclass(frozen=True)
class Row:
    seat: Seat
    cells: list[Cell]
    by_link: bool
    is_locked: bool

    @property
    def missing(self) -> list[str]:
        return [cell.label for cell in self.cells if cell.is_missing]

    @property
    def left_to_chance(self) -> list[str]:
        return [cell.label for cell in self.cells if cell.is_left_to_chance]

    @property
    def lone(self) -> list[str]:
        return [cell.label for cell in self.cells if cell.is_lone]


class Grid:
    def __init__(self, loaded: LoadedGame, unsaved: dict[str, int | None]) -> None:
        self._loaded = loaded
        self._unsaved = unsaved
        self._living = {seat.number for seat in loaded.living}

    @cached_property
    def _entries(self) -> list[Entry]:
        return entries_of(self._loaded)

    @cached_property
    def rows(self) -> list[Row]:
        return [
            Row(
                entry.seat,
                [self._cell(entry, key) for key in entry.questions],
                by_link=entry.submission.passed is None and bool(entry.answers),
                is_locked=entry.submission.locked,
            )
            for entry in self._entries
        ]

    @property
    def digest(self) -> str:
        return digest_of(self._entries)

    @property
    def missing(self) -> list[Row]:
        return [row for row in self.rows if row.missing]

    @property
    def left_to_chance(self) -> list[Row]:
        return [row for row in self.rows if row.left_to_chance]

    @property
    def lone(self) -> list[Row]:
        return [row for row in self.rows if row.lone]

    @property
    def complete(self) -> int:
        return len(self.rows) - len(self.missing)

    @property
    def example(self) -> str:
        """A line that could be pasted now."""
        row = max(self.rows, key=lambda row: len(row.cells))
        words = self._loaded.variant.question_words
        named: dict[str, list[str]] = defaultdict(list)
        for place, cell in enumerate(row.cells):
            if cell.options:
                named[words[cell.key].verbs[0]].append(cell.options[place % len(cell.options)].name)
        language = to_locale(wording().language)
        said = [f"{verb_in(language, verb)} {in_words(names)}" for verb, names in named.items()]
        return f"{row.seat.name}: {', '.join(said)}" if said else ""

    def _cell(self, entry: Entry, key: str) -> Cell:
        seats = self._loaded.seats
        words = self._loaded.variant.question_words[key]
        name = f"{entry.seat.number}-{key}"
        saved = entry.answers.get(key)
        blank = gettext("At random") if words.left_to_chance else gettext("Nobody")
        standing = entry.submission.standing
        if key in standing:
            # Translators: Their choice of an earlier night stands.
            blank = gettext("Still {player}").format(player=seats[standing[key]].name)
        options = entry.questions[key]["options"]
        return Cell(
            name=name,
            key=key,
            label=words.label,
            blank=blank,
            options=[seats[number] for number in options],
            not_offered=sorted(self._living.difference(options)),
            saved=saved,
            shown=self._unsaved.get(name, saved),
            target=None if saved is None else seats.get(saved),
            is_missing=saved is None and not words.is_optional and key not in standing,
            is_left_to_chance=saved in (None, PASS) and words.left_to_chance,
            is_lone=key in entry.submission.lone_keys,
        )
