"""What claims/board/board.html shows. Each answer is worked out when it is first needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from django.utils.http import urlencode

from engine.fields import Json
from engine.superposition.claims.answers import Fact, Verdict
from engine.superposition.claims.playback import MOST_NIGHTS, most_players
from engine.superposition.setup import NAMED
from games import limits
from games.claims.pages import answers
from games.claims.pages.grid import Grid, Square
from games.claims.reads.board import Board
from games.claims.reads.edits import entry_as_text
from games.claims.reads.findings import Sum, add_up, clash_in, is_too_large, uses_of
from games.models import Seat
from games.refusals import OverLimit


@dataclass
class BoardPage:
    board: Board
    url: str  # answers a GET with this board
    # Whose limit the answers count against. With nobody, they are left for the script to fetch.
    asker: object = None
    query: Mapping[str, object] = field(default_factory=dict)  # may have `if` and `only`
    save_url: str = ""  # with none, the entries are carried in the query
    page_url: str = ""  # the whole page, if `url` gives the board alone
    keeps: Mapping[str, str] = field(default_factory=dict)  # more for the query
    shows_changes: bool = True  # or else it names no suspect
    estimates_rows: bool = True  # or else it names the rows only once it adds up
    is_in_play: bool = False  # so there is a next vote and a next night to wonder about
    facts: Sequence[Fact] = ()

    @property
    def address(self) -> str:
        return f"{self.url}?{urlencode(self.keeps)}" if self.keeps else self.url

    @property
    def carried(self) -> list[tuple[str, str]]:
        """The hidden fields of every form."""
        entries = {} if self.save_url else self.board.entries
        written = [("entry", entry_as_text(*entry)) for entry in entries.items()]
        return [*self.keeps.items(), *written]

    @cached_property
    def is_too_large(self) -> bool:
        return is_too_large(self.board.history)

    @property
    def largest(self) -> dict[str, int]:
        return {"players": most_players(self.board.history.setup), "nights": MOST_NIGHTS}

    @property
    def is_only_what_if(self) -> bool:
        return self.query.get("only") == "what-if"

    @cached_property
    def grid(self) -> Grid | None:
        return Grid(self.board) if self.board.history.asks and not self.is_too_large else None

    @property
    def overruled(self) -> list[Square | None]:
        return [self.grid.square(cell) for cell in self.board.overruled] if self.grid else []

    @cached_property
    def over_limit(self) -> OverLimit | None:
        try:
            if self.asker is not None and self.grid:
                limits.BOARD_ANSWERS.spend(self.asker, uses_of(self.board))
        except OverLimit as refusal:
            return refusal
        return None

    @property
    def has_answers(self) -> bool:
        return self.asker is not None and self.grid is not None and not self.over_limit

    @cached_property
    def sum(self) -> Sum | None:
        return add_up(self.board) if self.has_answers else None

    @property
    def _verdict(self) -> Verdict | None:
        return self.sum.verdict if self.sum else None

    @property
    def clash(self) -> Square | None:
        cell = self.sum and self.sum.clash
        return self.grid.square(cell) if self.grid and cell else None

    @property
    def misfit(self) -> Json | None:
        verdict = self._verdict
        if verdict is None or verdict.misfit is None:
            return None
        return answers.misfit(self.board, verdict.misfit, names_a_player=self.shows_changes)

    @cached_property
    def changes(self) -> list[Json]:
        """Each square for which one change is enough, with the answers that would do."""
        verdict = self._verdict
        if not (verdict and self.grid and self.shows_changes):
            return []
        in_order = sorted(verdict.changes, key=lambda change: change.cell)
        return [
            {"square": square, "tries": [square.as_guess(change.answer) for change in changes]}
            for cell, changes in groupby(in_order, lambda change: change.cell)
            if (square := self.grid.square(cell))
        ]

    @cached_property
    def suspect_squares(self) -> set[str]:
        return {change["square"].name for change in self.changes}

    @property
    def wrong_odds(self) -> list[Seat]:
        verdict = self._verdict
        return [self.board.players[seat] for seat in verdict.wrong_odds] if verdict else []

    @property
    def has_hidden_names(self) -> bool:
        return self.board.history.setup.scoreboard != NAMED

    @cached_property
    def name_odds(self) -> Json | None:
        if not self.has_answers or clash_in(self.board):
            return None
        if not self.estimates_rows and not (self.sum and self.sum.status == "fits"):
            return None
        return answers.odds_by_name(self.board)

    @property
    def living(self) -> list[Seat]:
        return [self.board.players[seat] for seat in self.board.history.living()]

    @property
    def may_kill(self) -> bool:
        board = self.board
        if board.reader is None or board.reader not in board.history.living():
            return False
        today = board.own.odds.get((board.reader, len(board.history.nights) - 1))
        return today is None or today.mafia > 0

    @cached_property
    def what_if(self) -> Json | None:
        """`if` is a seat's number, for voting them out, or "kill"."""
        asked = self.query.get("if")
        voted_out = next((seat for seat in self.living if str(seat.number) == asked), None)
        is_about_a_kill = asked == "kill" and self.may_kill
        if not (self.is_in_play and (voted_out or is_about_a_kill) and self.has_answers):
            return None
        question: Json = {"voted_out": voted_out, "kill": is_about_a_kill}
        if clash_in(self.board):
            return question
        if voted_out:
            return question | answers.if_voted_out(self.board, voted_out)
        return question | answers.if_killing(self.board)
