"""A story's answers, laid out as the rules take them, and cheap to change one at a time."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.superposition.claims.history import Cell, History
from engine.superposition.claims.story import Answer, Answers
from engine.superposition.roles.role import Picks, Role, Standing

Night = Mapping[str, Mapping[int, Answer]]
"""By a cell's key, and then its seat."""


class Script(NamedTuple):
    nights: Sequence[Night]

    @classmethod
    def of(cls, history: History, answers: Answers) -> "Script":
        nights: list[dict[str, dict[int, Answer]]] = [{} for _ in history.nights]
        for cell in history.asks:
            if cell in answers:
                nights[cell.night].setdefault(cell.key, {})[cell.seat] = answers[cell]
        return cls(nights)

    @property
    def answers(self) -> dict[Cell, Answer]:
        return {
            Cell(seat, night, key): answer
            for night, by_key in enumerate(self.nights)
            for key, by_seat in by_key.items()
            for seat, answer in by_seat.items()
        }

    def answer(self, cell: Cell) -> Answer | None:
        if not 0 <= cell.night < len(self.nights):
            return None
        return self.nights[cell.night].get(cell.key, {}).get(cell.seat)

    def with_answer(self, cell: Cell, answer: Answer) -> "Script":
        seat, night, key = cell
        nights = list(self.nights)
        nights[night] = {**nights[night], key: {**nights[night].get(key, {}), seat: answer}}
        return Script(nights)

    def targets(self, night: int, key: str) -> dict[int, int]:
        given = self.nights[night].get(key, {})
        return {seat: targets[0] for seat, (targets, _) in given.items() if targets}

    def standing(self, roles: Sequence[Role], nights: int) -> Standing:
        """The picks that are in force once this many nights' are made."""
        standing = {}
        for role in roles:
            picks: Picks = {}
            for night in self.nights[:nights]:
                given = night.get(role.key, {})
                tonight = {seat: targets for seat, (targets, _) in given.items() if targets}
                picks = role.remembered(picks, tonight)
            standing[role.key] = picks
        return standing
