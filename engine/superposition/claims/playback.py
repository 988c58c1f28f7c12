"""Playing a story from the start, with the real lynches, modkills and flips. Nothing is drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from engine.superposition.claims.answers import Misfit, TooLarge
from engine.superposition.claims.boards import Boards, Mornings
from engine.superposition.claims.history import Cell, History, Row
from engine.superposition.claims.script import Script
from engine.superposition.claims.story import Story
from engine.superposition.effects import after_going_out, after_night_kills, followed
from engine.superposition.flips import where_alive
from engine.superposition.forms import KILL
from engine.superposition.role_keys import COP
from engine.superposition.roles.cop import Investigations
from engine.superposition.roles.cupid import Cupid
from engine.superposition.roles.hunter import Hunter
from engine.superposition.roles.role import Standing
from engine.superposition.setup import Setup
from engine.superposition.state import State
from engine.superposition.worlds import Worlds

# By the number of placed roles, each of which multiplies the cohorts by the players.
MOST_PLAYERS = (24, 24, 20, 14)
MOST_NIGHTS = 20


def most_players(setup: Setup) -> int:
    return MOST_PLAYERS[len(setup.placed)]


def check_size(history: History) -> None:
    players = len(history.seats)
    if players > (most := most_players(history.setup)):
        raise TooLarge(
            f"with these roles, claims are checked for at most {most} players, not {players}"
        )
    if (nights := len(history.nights)) > MOST_NIGHTS:
        raise TooLarge(f"claims are checked for at most {MOST_NIGHTS} nights, not {nights}")


class Position(NamedTuple):
    """Where a story stands between two events, having fitted so far."""

    worlds: Worlds
    mornings: Mornings = ()

    def has_odds(self, seat: int, night: int, row: Row) -> bool:
        """True too of a morning that it hasn't reached."""
        return not 0 <= night < len(self.mornings) or self.mornings[night][seat][:2] == row


class Playback:
    """An event is named by its place in the history."""

    def __init__(self, history: History) -> None:
        check_size(history)
        self.history = history
        self.setup = history.setup
        self.end = len(history.events)
        self.boards = Boards(history)
        self.start = Position(State.first(self.setup).worlds)
        self._nights_by = list(accumulate(int(event.kind == "night") for event in history.events))
        # An investigation is over with its night, so only the other roles' picks stand.
        self._lasting = [role for role in self.setup.roles if role.key != COP]
        self._last_kills: object = None
        self._last_killed: Worlds | None = None

    def positions(self, script: Script) -> tuple[list[Position], Misfit | None]:
        """The position before each event and after the last, as far as the script fits."""
        positions = [self.start]
        for place in range(self.end):
            after = self.step(positions[-1], place, script)
            if isinstance(after, Misfit):
                return positions, after
            positions.append(after)
        return positions, None

    def finish(self, position: Position, place: int, script: Script) -> Position | Misfit:
        for later in range(place, self.end):
            after = self.step(position, later, script)
            if isinstance(after, Misfit):
                return after
            position = after
        return position

    def step(self, position: Position, place: int, script: Script) -> Position | Misfit:
        worlds = self.worlds_after(position.worlds, place, script)
        if isinstance(worlds, Misfit):
            return worlds
        mornings: Mornings | None = position.mornings
        if self.history.events[place].kind == "night":
            mornings = self.boards.matched(worlds, position.mornings)
        if mornings is None:
            return Misfit(place, "scoreboard")
        if place + 1 < self.end and self._is_over(worlds):
            return Misfit(place, "ended")
        return Position(worlds, mornings)

    def worlds_after(self, worlds: Worlds, place: int, script: Script) -> Worlds | Misfit:
        """One event, with no look at its scoreboard."""
        standing = self.standing(script, place)
        played = self.before_flips(worlds, place, script, standing)
        return played if isinstance(played, Misfit) else self._cascade(played, place, standing)

    def standing(self, script: Script, place: int) -> Standing:
        return script.standing(self._lasting, self._nights_by[place])

    def before_flips(
        self, worlds: Worlds, place: int, script: Script, standing: Standing
    ) -> Worlds | Misfit:
        event = self.history.events[place]
        setup = self.setup
        if event.kind == "lynch" and setup.lynch_proves_alive and event.player is not None:
            return where_alive(worlds, event.player)
        if event.kind != "night":
            return worlds
        night = self._nights_by[place] - 1
        if night or setup.first_night_kills:
            killed = self._after_kills(worlds, script.targets(night, KILL), standing)
            if event.paradox not in (None, killed is None):
                return Misfit(place, "paradox")
            worlds = followed(setup, killed or worlds, standing)
        if targets := script.targets(night, COP):
            made = Investigations(worlds, targets, setup.dead_cops_see)
            told = script.nights[night][COP]
            worlds = made.after({cop: told[cop].result or "" for cop in targets})
            if (cop := made.first_refuted(worlds)) is not None:
                return Misfit(place, "result", cop)
        return worlds

    def _after_kills(
        self, worlds: Worlds, kills: Mapping[int, int], standing: Standing
    ) -> Worlds | None:
        """Most changes leave a night's kills as they were, so the last answer is kept."""
        shields = [standing[role.key] for role in self._lasting if role.needs_a_kill]
        if (kills, shields, worlds) != self._last_kills:
            self._last_kills = kills, shields, worlds
            self._last_killed = after_night_kills(self.setup, worlds, kills, standing)
        return self._last_killed

    def flip(self, worlds: Worlds, place: int, seat: int, standing: Standing) -> Worlds | None:
        """None if no world gives the seat the role that it really flipped."""
        event = self.history.events[place]
        modkilled = event.kind == "modkill" and seat == event.player
        worlds = after_going_out(self.setup, worlds, standing, seat, event.flips[seat], modkilled)
        return worlds if worlds.classes else None

    def _cascade(self, worlds: Worlds, place: int, standing: Standing) -> Worlds | Misfit:
        event = self.history.events[place]
        seat = worlds.first_dead_everywhere() if event.player is None else event.player
        while seat is not None:
            if seat not in event.flips:
                return Misfit(place, "deaths", seat)
            flipped = self.flip(worlds, place, seat, standing)
            if flipped is None:
                return Misfit(place, "flip", seat)
            worlds = flipped
            seat = worlds.first_dead_everywhere()
        for seat in event.flips:
            if seat not in worlds.flipped:
                return Misfit(place, "deaths", seat)
        return worlds

    def _is_over(self, worlds: Worlds) -> bool:
        left = worlds.all
        for seat in worlds.living:
            surely = worlds.surely_mafia(seat) & left
            if surely and (surely | worlds.undecided[seat]) & left != left:
                return False  # its side is open, which shows with nothing counted
        return State(self.setup, worlds).winner is not None

    def first_effect(self, cell: Cell) -> int | None:
        """The first event that a cell's answer can alter, if there is one."""
        return next(self._effects(cell), None)

    def _effects(self, cell: Cell) -> Iterator[int]:
        own = self.history.nights[cell.night]
        for place in range(own, self.end):
            event = self.history.events[place]
            if cell.key == Hunter.key:
                is_due = event.flips.get(cell.seat) == Hunter.key
            elif cell.key == Cupid.key:
                has_kills = event.kind == "night" and (place > own or self.setup.first_night_kills)
                is_due = has_kills or bool(self.history.flipped(place + 1))
            else:
                is_due = True
            if is_due:
                yield place


def can_matter(cell: Cell, worlds: Worlds) -> bool:
    """Whether any of the worlds before a cell's first effect has its seat in that role."""
    if cell.key == KILL:
        return bool(worlds.killers[cell.seat] & worlds.all)
    return cell.key not in worlds.placed or bool(worlds.holders(cell.key)[cell.seat] & worlds.all)


def state_after(history: History, story: Story) -> State | None:
    """The game as a full story has it, to play on from. None if the story doesn't fit.

    Its seed is blank, and it has told nobody anything, so every form has every question.
    """
    playback = Playback(history)
    script = Script.of(history, story.answers)
    position = playback.finish(playback.start, 0, script)
    return None if isinstance(position, Misfit) else state_of(history, script, position.worlds)


def state_of(history: History, script: Script, worlds: Worlds) -> State:
    standing = script.standing(history.setup.roles, len(history.nights))
    state = State(history.setup, worlds, len(history.events), standing=standing)
    for event in history.events:
        if event.kind == "modkill":
            modkilled = state.modkilled | {seat for seat in event.flips if seat == event.player}
            state = replace(state, quiet=-1, modkilled=modkilled)
        else:
            quiet = 0 if event.flips else state.quiet + 1
            state = replace(state, phases=state.phases + 1, quiet=quiet)
    return state
