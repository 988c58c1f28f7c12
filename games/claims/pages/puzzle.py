"""What a puzzle's page shows. The guesses are in its address, and nothing is stored."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.fields import Json
from engine.puzzles.puzzle import Puzzle, Sum
from engine.superposition.claims.history import Cell, as_odds
from engine.superposition.claims.story import Answer, Claim
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP
from games.claims.pages.wording import odds_of
from games.claims.reads.board import Board
from games.models import Seat

GUESS_FIELDS = ("guess", "again")  # one for each try


@dataclass
class PuzzlePage:
    puzzle: Puzzle
    query: Mapping[str, object]

    @cached_property
    def players(self) -> list[Seat]:
        """Never stored: the kit takes their names and faces."""
        names = self.puzzle.history.setup.roster.names
        return [Seat(number=number, name=name) for number, name in enumerate(names)]

    @property
    def living(self) -> list[Seat]:
        return [self.players[seat] for seat in self.puzzle.history.living()]

    @property
    def voted_out(self) -> list[Seat]:
        return [self.players[seat] for seat in self.puzzle.history.flipped()]

    @cached_property
    def guesses(self) -> list[Seat]:
        """Up to the right one. What names nobody new counts as no guess."""
        left = {str(player.number): player for player in self.living}
        made = []
        for field in GUESS_FIELDS:
            player = left.pop(str(self.query.get(field)), None)
            if player is None:
                break
            made.append(player)
            if player.number == self.puzzle.liar:
                break
        return made

    @property
    def guess_fields(self) -> dict[str, str]:
        made = zip(GUESS_FIELDS, self.guesses, strict=False)
        return {field: str(player.number) for field, player in made}

    @property
    def next_field(self) -> str:
        return GUESS_FIELDS[len(self.guesses)]

    @property
    def choices(self) -> list[tuple[Seat, bool]]:
        """Each player who may be the liar, and whether they have been tried."""
        tried = [player.number for player in self.guesses]
        return [(player, player.number in tried) for player in self.living]

    @property
    def is_solved(self) -> bool:
        return any(player.number == self.puzzle.liar for player in self.guesses)

    @property
    def is_over(self) -> bool:
        return self.is_solved or len(self.guesses) == len(GUESS_FIELDS)

    @property
    def scoreboards(self) -> list[list[Json]]:
        """From Day 1."""
        history = self.puzzle.history
        return [
            [
                {"player": None if line.seat is None else self.players[line.seat]}
                | odds_of(line.row)
                for line in history.scoreboard(night)
            ]
            for night in range(len(history.nights))
        ]

    @property
    def rows_with_claims(self) -> list[Json]:
        """A puzzle by sums is one table."""
        return [
            row | {"kill": self._claimed(seat, KILL), "check": self._claimed(seat, COP)}
            for seat, row in enumerate(self.scoreboards[0])
        ]

    @property
    def board(self) -> Board:
        history = self.puzzle.history
        answers = self.puzzle.claims.answers
        claims = [
            Claim(
                seat,
                len(history.nights),
                {ask.cell: answers[ask.cell] for ask in history.asks_of(seat)},
            )
            for seat in history.seats
        ]
        return Board(self.players, history, claims)

    @property
    def clue(self) -> Json:
        """For after a wrong guess."""
        return {"player": self.players[self.puzzle.target], "night": self.puzzle.lie.night}

    @property
    def answer(self) -> Json:
        puzzle = self.puzzle
        told: Json = {
            "liar": self.players[puzzle.liar],
            "night": puzzle.lie.night,
            "day": puzzle.lie.night + 1,
            "is_kill": puzzle.lie.key == KILL,
            "claimed": self._named(puzzle.claimed),
            "truth": self._named(puzzle.truth),
            "is_same_target": puzzle.claimed.targets == puzzle.truth.targets,
            "would_be": odds_of(puzzle.claimed_rows[puzzle.target]),
            "really": odds_of(puzzle.true_rows[puzzle.target]),
            "rows": [
                {"player": player} | odds_of(puzzle.true_rows[player.number])
                for player in self.players
            ],
        }
        if puzzle.level.is_by_sums:
            told["too_high"] = self._sum(puzzle.sum_for(puzzle.target, puzzle.claims))
            told["too_low"] = self._sum(puzzle.sum_for(puzzle.truth.targets[0], puzzle.claims))
            told["gap"] = as_odds(puzzle.true_rows[puzzle.liar].mafia)
        return told

    def _claimed(self, seat: int, key: str) -> Json | None:
        answer = self.puzzle.claims.answers.get(Cell(seat, 0, key))
        return self._named(answer) if answer else None

    def _named(self, answer: Answer) -> Json:
        return {"player": self.players[answer.targets[0]], "result": answer.result}

    def _sum(self, found: Sum) -> Json:
        return {
            "player": self.players[found.seat],
            "attackers": [
                {"player": self.players[seat], "mafia": as_odds(mafia)}
                for seat, mafia in found.attackers.items()
            ],
            "total": as_odds(found.total),
            "dead": as_odds(found.dead),
        }
