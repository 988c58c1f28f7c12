"""A claim is what one seat says of its nights. A story is what is assumed of everyone's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from engine.errors import RuleError
from engine.fields import Json
from engine.superposition.claims.history import BARELY, NEARLY, Ask, Cell, History, Row
from engine.superposition.role_keys import COP, MAFIA, TOWN
from engine.superposition.roles.table import ROLES


class Answer(NamedTuple):
    targets: tuple[int, ...] = ()  # in seat order
    result: str | None = None  # TOWN or MAFIA, for an investigation of somebody


NOBODY = Answer()
Answers = Mapping[Cell, Answer]


@dataclass(frozen=True)
class Claim:
    """It answers every question of `History.asks_of`, for the nights that had ended by then."""

    seat: int
    nights: int  # how many had ended
    answers: Answers
    odds: Row | None = None  # on the morning after the last of them, if it says


@dataclass(frozen=True)
class Story:
    """A cell with no answer is a blank. NOBODY is an answer."""

    answers: Answers = field(default_factory=dict)
    # By seat and night, the odds on the morning after. They have no part in whether it fits.
    odds: Mapping[tuple[int, int], Row] = field(default_factory=dict)

    def blanks(self, history: History) -> list[Cell]:
        return [cell for cell in history.asks if cell not in self.answers]

    def with_answers(self, answers: Answers) -> "Story":
        return Story({**self.answers, **answers}, self.odds)


def story_of(claims: Iterable[Claim]) -> Story:
    """Oldest first: a seat's later claim replaces its earlier one."""
    latest = {claim.seat: claim for claim in claims}.values()
    return Story(
        {cell: answer for claim in latest for cell, answer in claim.answers.items()},
        {(claim.seat, claim.nights - 1): claim.odds for claim in latest if claim.odds},
    )


class ClaimError(RuleError):
    """A claim that no form could have sent. Pages word it from `reason` and `cell`.

    The reasons: "shape", "no_nights", "odds", and with a cell "missing", "not_asked", "target",
    "pair" (two different lovers, or none), "result" and "repeat" (a doctor, two nights running).
    """

    def __init__(self, reason: str, cell: Cell | None = None) -> None:
        place = f' in "{cell.key}" on Night {cell.night}' if cell else ""
        super().__init__(f"the claim is not valid{place}: {reason}")
        self.reason = reason
        self.cell = cell


def possible_answers(ask: Ask) -> Iterator[Answer]:
    """All that a question takes, whatever the other nights' answers are."""
    if ask.is_optional:
        yield NOBODY
    results = (TOWN, MAFIA) if ask.cell.key == COP else (None,)
    for targets in combinations(ask.options, ask.size):
        for result in results:
            yield Answer(targets, result)


def barred(answers: Answers, cell: Cell) -> tuple[int, ...]:
    """Whom a cell can't name, because of its seat's answers on the nights on either side."""
    if cell.key not in ROLES:
        return ()
    seat, night, key = cell
    beside = (answers.get(Cell(seat, other, key), NOBODY) for other in (night - 1, night + 1))
    return tuple(target for answer in beside for target in ROLES[key].barred(answer.targets))


def check_answers(history: History, answers: Answers) -> None:
    """Raise ClaimError for an answer that the public facts don't allow. Blanks are fine."""
    _check_against(history.asks, answers)


def _check_against(asks: Mapping[Cell, Ask], answers: Answers) -> None:
    for cell, answer in answers.items():
        ask = asks.get(cell)
        if ask is None:
            raise ClaimError("not_asked", cell)
        if not answer.targets and not ask.is_optional:
            raise ClaimError("missing", cell)
        if any(target not in ask.options for target in answer.targets):
            raise ClaimError("target", cell)
        if answer.targets and not len(set(answer.targets)) == len(answer.targets) == ask.size:
            raise ClaimError("pair" if ask.size > 1 else "target", cell)
        results = (TOWN, MAFIA) if cell.key == COP and answer.targets else (None,)
        if answer.result not in results:
            raise ClaimError("result", cell)
        if set(answer.targets) & set(barred(answers, cell)):
            raise ClaimError("repeat", cell)


def check_claim(history: History, claim: Claim) -> None:
    """Raise ClaimError unless the claim could be posted now. Whether it is true is no matter."""
    if not history.nights:
        raise ClaimError("no_nights")
    if claim.nights != len(history.nights):
        raise ClaimError("shape")
    # Only the seat's own, as the site asks this under a game's lock.
    asks = {ask.cell: ask for ask in history.asks_of(claim.seat)}
    _check_against(asks, claim.answers)
    for cell in asks:
        if cell not in claim.answers:
            raise ClaimError("missing", cell)


def write_claim(claim: Claim) -> Json:
    """Such as {"nights": [{"cop": {"targets": [2], "result": "town"}}], "odds": null}.

    Equal claims give equal JSON, in the same order, however they were made.
    """
    nights: list[Json] = [{} for _ in range(claim.nights)]
    for cell, answer in sorted(claim.answers.items()):
        written: Json = {"targets": sorted(answer.targets)}
        if answer.result:
            written["result"] = answer.result
        nights[cell.night][cell.key] = written
    return {"nights": nights, "odds": claim.odds._asdict() if claim.odds else None}


def read_claim(seat: int, data: object) -> Claim:
    """Undo `write_claim`, or raise ClaimError. Give what a user sent to `check_claim` too."""
    if not isinstance(data, dict) or not isinstance(nights := data.get("nights"), list):
        raise ClaimError("shape")
    answers = {}
    for night, written in enumerate(nights):
        if not isinstance(written, dict):
            raise ClaimError("shape")
        for key, answer in written.items():
            answers[Cell(seat, night, key)] = _read_answer(answer)
    return Claim(seat, len(nights), answers, _read_odds(data.get("odds")))


def _read_answer(data: object) -> Answer:
    if not isinstance(data, dict) or not isinstance(targets := data.get("targets"), list):
        raise ClaimError("shape")
    if any(type(target) is not int for target in targets):
        raise ClaimError("shape")
    if data.get("result") not in (None, TOWN, MAFIA):
        raise ClaimError("shape")
    return Answer(tuple(sorted(targets)), data.get("result"))


def _read_odds(data: object) -> Row | None:
    if data is None:
        return None
    if not isinstance(data, dict):
        raise ClaimError("odds")
    return Row(_read_share(data.get("mafia")), _read_share(data.get("dead")))


def _read_share(share: object) -> float:
    if isinstance(share, int | float) and not isinstance(share, bool):
        if share in (BARELY, NEARLY):
            return share
        if 0 <= share <= 1000 and share == int(share):
            return int(share)
    raise ClaimError("odds")
