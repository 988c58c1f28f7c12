"""One reader's board, as plain data. It needs no stored game, so a puzzle has one too."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from engine.superposition.claims.history import Cell, History
from engine.superposition.claims.story import Answer, Claim, Story, story_of
from games.models import Seat


class Source(StrEnum):
    """Where a cell's answer came from."""

    CLAIM = auto()
    OWN = auto()  # the reader's true choice
    IDLE = auto()  # a kill that the reader wasn't asked for, as they are mafia in no world
    SAID = auto()  # entered, as what was said aloud
    GUESS = auto()  # entered


class Filled(NamedTuple):
    answer: Answer
    source: Source


Entries = Mapping[Cell, Filled]
Edits = Mapping[Cell, Filled | None]  # None takes an entry back


@dataclass(frozen=True)
class Board:
    players: Sequence[Seat]  # by number. They needn't be stored: only names and faces are used.
    history: History
    claims: Sequence[Claim] = ()  # oldest first
    entries: Entries = field(default_factory=dict)
    reader: int | None = None
    own: Story = field(default_factory=Story)  # the reader's true nights and odds
    guessed_over: Entries = field(default_factory=dict)  # what was said, where a guess now lies

    @cached_property
    def given(self) -> dict[Cell, Filled]:
        """What lies under the entries. The reader's truth beats their claim."""
        claimed = story_of(self.claims).answers
        given = {cell: Filled(answer, Source.CLAIM) for cell, answer in claimed.items()}
        if self.reader is not None:
            for ask in self.history.asks_of(self.reader):
                if ask.cell in self.own.answers:
                    given[ask.cell] = Filled(self.own.answers[ask.cell], Source.OWN)
                else:
                    any_kill = claimed.get(ask.cell, Answer(ask.options[:1]))
                    given[ask.cell] = Filled(any_kill, Source.IDLE)
        return given | dict(self.guessed_over)

    @cached_property
    def filled(self) -> dict[Cell, Filled]:
        both = {**self.given, **self.entries}
        return {cell: both[cell] for cell in self.history.asks if cell in both}

    @cached_property
    def story(self) -> Story:
        answers = {cell: filled.answer for cell, filled in self.filled.items()}
        return Story(answers, {**story_of(self.claims).odds, **self.own.odds})

    @property
    def blanks(self) -> int:
        return len(self.history.asks) - len(self.filled)

    @property
    def overruled(self) -> list[Cell]:
        """The cells where an entry stands in place of what was told."""
        return [
            cell
            for cell, filled in self.filled.items()
            if cell in self.given and self.given[cell].answer != filled.answer
        ]

    def edited(self, edits: Edits) -> "Board":
        entries = {**self.entries, **edits}
        return replace(self, entries={cell: entry for cell, entry in entries.items() if entry})
