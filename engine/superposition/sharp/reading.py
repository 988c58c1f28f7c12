"""Working out the worlds from the claims, and mending those that miss a scoreboard."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from engine.contract import SeatView
from engine.superposition.bots import turned_round
from engine.superposition.claims.answers import TooLarge
from engine.superposition.claims.history import Cell, History
from engine.superposition.claims.playback import can_matter
from engine.superposition.claims.script import Script
from engine.superposition.claims.story import Answer, Answers, Claim, possible_answers, story_of
from engine.superposition.claims.truth import own_story
from engine.superposition.forms import KILL
from engine.superposition.role_keys import rank_of
from engine.superposition.sharp.trials import Morning, Trials
from engine.superposition.worlds import Worlds

BUDGET = 4000
"""The work that a decision may spend on trials, beyond playing the game through."""


@dataclass(frozen=True)
class Reading:
    """A seat's best guess at the game."""

    worlds: Worlds  # as they stand
    dusk: Worlds  # before the last night
    script: Script
    # The living whose claims break a story that gives the scoreboards exactly, with no blank.
    caught: Sequence[int]


def read(
    view: SeatView, history: History, claims: Sequence[Claim], budget: int = BUDGET
) -> Reading | None:
    """`claims` has every claim, oldest first. None for a game past the size of the board."""
    try:
        trials = Trials(history, budget)
    except TooLarge:
        return None
    # Lies can be too tangled to mend. Then it goes by its own nights and the flips.
    return _Reader(view, trials, claims).read() or _Reader(view, trials, ()).read()


def _first_told(claims: Sequence[Claim]) -> Answers:
    """Each night as it was told on the first day. Players start to lie once they are mafia."""
    latest_first = sorted(claims, key=lambda claim: -claim.nights)
    return {cell: answer for claim in latest_first for cell, answer in claim.answers.items()}


class _Reader:
    def __init__(self, view: SeatView, trials: Trials, claims: Sequence[Claim]) -> None:
        self.view = view
        self.trials = trials
        history = trials.history
        self.history = history
        self.own = own_story(history, view)
        self.said = story_of(claims).answers
        self.first_told = _first_told(claims)
        self.cells: list[list[Cell]] = [[] for _ in history.nights]
        answers = {**self.first_told, **self.own.answers}
        for cell in history.asks:
            if cell.key == KILL and history.events[history.nights[cell.night]].paradox:
                answers.pop(cell, None)
            elif cell.seat != view.seat:
                self.cells[cell.night].append(cell)
        self.script = Script.of(history, answers)
        self.is_sure = True
        self.caught: set[int] = set()

    def read(self) -> Reading | None:
        worlds = self.trials.start
        dusk = worlds
        for place, event in enumerate(self.history.events):
            if event.kind == "night":
                dusk = worlds
                after = self._night(dusk, self.history.nights.index(place))
            else:
                after = self.trials.after(worlds, place, self.script)
            if after is None:
                return None
            worlds = after
        return Reading(worlds, dusk, self.script, sorted(self.caught.intersection(worlds.living)))

    def _night(self, dusk: Worlds, night: int) -> Worlds | None:
        cells = [cell for cell in self.cells[night] if self._matters(cell, dusk)]
        blanks = [cell for cell in cells if self.script.answer(cell) is None]
        told = sorted((cell for cell in cells if cell not in blanks), key=self._trust)
        morning = self._morning(dusk, night, self.script)
        for cell in blanks:
            morning = self._nearest(dusk, morning, self._changes(cell))
        morning = self._mended(dusk, morning, told, has_blanks=bool(blanks))
        self.script = morning.script
        self.is_sure = self.is_sure and not blanks and not morning.gap
        if self.is_sure:
            self._catch(dusk, told)
        return morning.worlds

    def _matters(self, cell: Cell, dusk: Worlds) -> bool:
        """Someone who goes out that night acted only in the role that they flipped."""
        role = self.history.events[self.history.nights[cell.night]].flips.get(cell.seat)
        if role is not None and not (rank_of(role) if cell.key == KILL else role == cell.key):
            return False
        return can_matter(cell, dusk)

    def _trust(self, cell: Cell) -> tuple[bool, bool]:
        """Lies are looked for first where a story has changed, and then among people."""
        first = self.first_told[cell]
        return self.said.get(cell, first) == first, cell.seat not in self.view.people

    def _mended(
        self, dusk: Worlds, morning: Morning, told: list[Cell], has_blanks: bool
    ) -> Morning:
        """Turn results round while that helps, or else make any one change that fits exactly."""
        turned = morning
        results = [(cell, self.first_told[cell]) for cell in told if self.first_told[cell].result]
        turns = [(cell, turned_round(answer)) for cell, answer in results]
        while (nearer := self._nearest(dusk, turned, turns)) is not turned:
            turned = nearer
        if turned.gap and not has_blanks:
            changes = (change for cell in told for change in self._changes(cell))
            turned = self._nearest(dusk, morning, changes)
        return turned if not turned.gap or morning.worlds is None else morning

    def _changes(self, cell: Cell) -> Iterable[tuple[Cell, Answer]]:
        return ((cell, answer) for answer in possible_answers(self.history.asks[cell]))

    def _nearest(
        self, dusk: Worlds, morning: Morning, changes: Iterable[tuple[Cell, Answer]]
    ) -> Morning:
        """The best that one of the changes makes of a morning, as far as the budget goes."""
        best = morning
        for cell, answer in changes:
            if not best.gap or not self.trials.spend():
                break
            tried = self._morning(dusk, cell.night, morning.script.with_answer(cell, answer))
            if tried.gap < best.gap:
                best = tried
        return best

    def _catch(self, dusk: Worlds, told: list[Cell]) -> None:
        doubted = [cell for cell in told if self.said.get(cell) != self.script.answer(cell)]
        for seat in sorted({cell.seat for cell in doubted} - self.caught):
            if seat in self.view.living and self.trials.spend():
                script = self.script
                for cell in told:
                    if cell.seat == seat and cell in self.said:
                        script = script.with_answer(cell, self.said[cell])
                if self._morning(dusk, told[0].night, script).gap:
                    self.caught.add(seat)

    def _morning(self, dusk: Worlds, night: int, script: Script) -> Morning:
        own_row = self.own.odds.get((self.view.seat, night))
        known = {self.view.seat: own_row} if own_row else {}
        return self.trials.morning(dusk, night, script, known)
