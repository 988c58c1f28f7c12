"""The engine's work on a move, kept apart from the transaction that stores it.

A large night takes a second or more, and on SQLite a transaction holds up every game. So an
update that needs a move is rolled back, the move is worked out with no lock held, and the update
is tried again. The work is used only if the update asks for the same move after the same record.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.contract import Ending, News, Outcome
from engine.fields import Json
from engine.variants import AnyVariant
from games.models import Game, Secret
from games.reads.records import load_state, moves_made


@dataclass(frozen=True)
class EndOfDay:
    chosen: int | None
    votes: dict[int, int]

    def move(self, variant: AnyVariant, state: Any) -> Any:
        return variant.day_move(state, self.chosen, self.votes)


@dataclass(frozen=True)
class EndOfForms:
    choices: dict[int, dict[str, int]]

    def move(self, variant: AnyVariant, state: Any) -> Any:
        return variant.form_move(state, self.choices)


@dataclass(frozen=True)
class Modkill:
    seat: int

    def move(self, variant: AnyVariant, state: Any) -> Any:
        return variant.modkill_move(self.seat)


Order = EndOfDay | EndOfForms | Modkill
"""All that a move rests on, besides the moves before it."""


@dataclass(frozen=True)
class Played:
    order: Order
    before: Any
    outcome: Outcome[Any, Any]
    stored: Json
    news: list[News]
    ending: Ending | None


class NotWorkedOut(Exception):
    """Leave the transaction, call `work`, and try again."""

    def __init__(self, work: Callable[[], None]) -> None:
        self.work = work


class PreparedMoves:
    """The moves of one update to one game. A modkill that ends the day makes two."""

    def __init__(self, may_hold_the_lock: bool = False) -> None:
        self._may_hold_the_lock = may_hold_the_lock
        self._recorded: int | None = None  # how many moves `_first` comes after
        self._first: Any = None
        self._played: list[Played] = []
        self._used = 0

    def rewind(self) -> None:
        """After a rollback, none of the moves has been stored."""
        self._used = 0

    def state(self, game: Game) -> Any:
        if self._is_stale(game):
            self._do(partial(self._load, game))
        return self._latest

    def play(self, game: Game, order: Order) -> Played:
        if self._is_stale(game):
            self._do(partial(self._load_and_play, game, order, moves_made(game)))
        elif self._used == len(self._played) or self._played[self._used].order != order:
            self._do(partial(self._play, game.variant, order))
        self._used += 1
        return self._played[self._used - 1]

    @property
    def _latest(self) -> Any:
        return self._played[self._used - 1].outcome.state if self._used else self._first

    def _is_stale(self, game: Game) -> bool:
        """A record only grows, so its length says whether another worker has moved."""
        return not self._used and self._recorded != moves_made(game)

    def _do(self, work: Callable[[], None]) -> None:
        if not self._may_hold_the_lock:
            raise NotWorkedOut(work)
        work()

    def _load(self, game: Game) -> None:
        self._played = []
        secret = Secret.objects.get(game=game)
        self._first = load_state(game, secret)
        self._recorded = secret.moves

    def _load_and_play(self, game: Game, order: Order, after: int) -> None:
        self._load(game)
        if self._recorded == after:
            self._play(game.variant, order)

    def _play(self, variant: AnyVariant, order: Order) -> None:
        before = self._latest
        outcome = variant.apply(before, order.move(variant, before))
        played = Played(
            order,
            before,
            outcome,
            stored=variant.dump(outcome.state),
            news=variant.news(before, outcome),
            ending=variant.ending(outcome.state),
        )
        self._played[self._used :] = [played]
