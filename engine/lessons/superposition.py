"""Four players and twelve worlds: investigate, lynch, kill, and lynch again.

The lesson imposes its draws, so that every path reaches the kill and ends on Day 2. The engine
refuses a draw that no world allows.
"""

import copy
from dataclasses import dataclass, replace

from engine.lessons.steps import LEARNER, NEXT, Lesson, Script, Step
from engine.odds import odds
from engine.superposition import play
from engine.superposition.browse import worlds_from
from engine.superposition.moves import Lynch, Move, Night
from engine.superposition.role_keys import COP, TOWN, TOWNIE, mafia_role, side_of
from engine.superposition.setup import read_setup
from engine.superposition.state import State

NAMES = ("You", "Bo", "Cy", "Dee")
HEADER = {"players": list(NAMES), "mafia": 1, "cops": 1, "seed": "00" * 32}
SHOWCASE = (NEXT, "bo", NEXT, "dee", NEXT, "cy", NEXT, NEXT, "bo", NEXT)
_MAFIA = mafia_role(1)


@dataclass(frozen=True)
class World:
    mafia: int
    cop: int
    killed: int | None
    removed_by: int | None  # the number of a move, from 1


@dataclass(frozen=True)
class Column:
    """A player, and the worlds that began with them as the mafia."""

    seat: int
    worlds: list[World]
    mafia_odds: str
    flipped: str | None


@dataclass(frozen=True)
class Board:
    columns: list[Column]
    left: int
    moves: tuple[Move, ...]


class _Game:
    def __init__(self) -> None:
        self.state = State.first(read_setup(HEADER))
        self.moves: list[Move] = []
        self.worlds = self._worlds_left()

    def play(self, move: Move) -> Move:
        outcome = play.apply(self.state, move)
        self.state = outcome.state
        self.moves.append(outcome.move)
        left = self._worlds_left()
        for deal, world in self.worlds.items():
            removed_by = world.removed_by or len(self.moves)
            self.worlds[deal] = left.get(deal) or replace(world, removed_by=removed_by)
        return outcome.move

    def _worlds_left(self) -> dict[tuple[int, int], World]:
        worlds = self.state.worlds
        nights = [move for move in self.moves if isinstance(move, Night)]
        kills = nights[-1].kills if nights else {}  # the lesson has one night of kills
        found = {}
        for roles, _ in worlds_from(worlds, 0, worlds.table.worlds):
            holders = {role: seat for seat, role in roles.items()}
            mafia = holders[_MAFIA]
            found[mafia, holders[COP]] = World(mafia, holders[COP], kills.get(mafia), None)
        return found

    @property
    def others(self) -> list[int]:
        return [seat for seat in self.state.worlds.living if seat != LEARNER]

    @property
    def board(self) -> Board:
        worlds = self.state.worlds
        columns = [
            Column(
                seat,
                [world for world in self.worlds.values() if world.mafia == seat],
                odds(worlds.table.mafia[seat], worlds.table.worlds)["text"],
                worlds.flipped.get(seat),
            )
            for seat in range(len(NAMES))
        ]
        return Board(columns, worlds.table.worlds, tuple(self.moves))

    def ask(self, key: str) -> Step:
        return Step(key, self.state.phase, self.board, options=self.others)


def _script() -> Script:
    game = _Game()
    yield Step("worlds", game.state.phase, game.board)

    phase = game.state.phase
    suspect = yield game.ask("investigate")
    game.play(Night(investigations={LEARNER: suspect}, results={LEARNER: TOWN}))
    odds_now = game.board.columns[suspect].mafia_odds
    yield Step("result", phase, game.board, {"seat": suspect, "odds": odds_now, "removes": True})

    phase = game.state.phase
    before = game.board.left
    lynched = yield game.ask("lynch")
    game.play(Lynch(lynched, {lynched: TOWNIE}))
    removed = before - game.board.left
    yield Step("flip", phase, game.board, {"seat": lynched, "removes": removed})

    phase = game.state.phase
    victim = yield game.ask("kill")
    (spared,) = set(game.others) - {victim}
    night = Night(
        kills={LEARNER: victim, victim: LEARNER, spared: LEARNER},
        investigations={victim: spared, spared: victim},
        results={victim: TOWN, spared: TOWN},
    )
    # Kills come first in a night, so they can be shown before its investigations.
    halfway = copy.deepcopy(game)
    halfway.play(Night(kills=night.kills))
    yield Step("killed", phase, halfway.board, {"seat": victim})
    game.play(night)
    table = game.state.worlds.table
    dead = odds(table.dead[LEARNER], table.worlds)["text"]
    facts: dict[str, object] = {"seat": victim, "other": spared, "dead": dead, "removes": True}
    yield Step("dawn", phase, game.board, facts)

    phase = game.state.phase
    lynched = yield game.ask("decide")
    # Either flip leaves one world, and between them they show both sides winning.
    role = _MAFIA if lynched == victim and table.mafia[lynched] else COP
    flips = game.play(Lynch(lynched, {lynched: role})).flips
    facts = {
        "seat": lynched,
        "side": side_of(role),
        "follower": next((seat for seat in flips if seat != lynched), None),
        "removes": True,
    }
    yield Step("collapse", phase, game.board, facts)
    yield Step("end", phase, game.board, {"winner": game.state.winner}, is_last=True)


LESSON = Lesson(NAMES, _script)
