"""Once the secrets are out: which claims were true, and which lies could have been caught."""

from collections.abc import Sequence
from dataclasses import replace

from engine.superposition.claims.answers import Change, Exposure, Hindsight, Misfit, TooLarge
from engine.superposition.claims.budget import Budget
from engine.superposition.claims.history import Cell, History, Row, shown_share
from engine.superposition.claims.playback import Playback, check_size
from engine.superposition.claims.script import Script
from engine.superposition.claims.search import is_refuted
from engine.superposition.claims.story import Claim, Story, story_of
from engine.superposition.claims.truth import real_story
from engine.superposition.forms import KILL
from engine.superposition.moves import Move, Night
from engine.superposition.play import apply
from engine.superposition.state import State

HINDSIGHT_BUDGET = 16_000  # for all of a game's claims
_MOST_FOR_A_PROOF = 4000

Posted = tuple[int, Claim]
"""A claim, after how many of the history's events there had been when it was posted."""


def hindsight(
    history: History,
    moves: Sequence[Move],
    claims: Sequence[Posted],
    budget: int = HINDSIGHT_BUDGET,
) -> list[Hindsight]:
    """For each claim, oldest first. `moves` are the real ones, with all that was drawn.

    Past the budget or the board's size, a lie's exposure is "unknown".
    """
    truth = real_story(history, moves)
    nights = [move for move in moves if isinstance(move, Night)]
    mornings = _real_odds(history, moves) if any(claim.odds for _, claim in claims) else []
    marked = []
    for _, claim in claims:
        lies = [
            Change(cell, truth.answers[cell])
            for cell, answer in claim.answers.items()
            if _was_asked(cell, nights) and answer != truth.answers[cell]
        ]
        odds = mornings[claim.nights - 1][claim.seat] if claim.odds else None
        marked.append(Hindsight(sorted(lies), None if odds == claim.odds else odds))
    try:
        check_size(history.until(max((events for events, _ in claims), default=0)))
    except TooLarge:
        return [each if each.is_true else replace(each, exposure="unknown") for each in marked]
    table = _Table(history, truth, claims, budget)
    return [
        each if each.is_true else replace(each, exposure=table.exposure(place))
        for place, each in enumerate(marked)
    ]


def _was_asked(cell: Cell, nights: Sequence[Night]) -> bool:
    """A seat that had no kill to make has to claim one, so any will do."""
    return cell.key != KILL or cell.seat in nights[cell.night].kills


def _real_odds(history: History, moves: Sequence[Move]) -> list[list[Row]]:
    state = State.first(history.setup)
    mornings = []
    for move in moves:
        state = apply(state, move).state
        if isinstance(move, Night):
            table = state.worlds.table
            mornings.append(
                [
                    Row(shown_share(mafia, table.worlds), shown_share(dead, table.worlds))
                    for mafia, dead in zip(table.mafia, table.dead, strict=True)
                ]
            )
    return mornings


class _Table:
    """What could have been worked out on the day of each claim."""

    def __init__(
        self, history: History, truth: Story, claims: Sequence[Posted], budget: int
    ) -> None:
        self._history = history
        self._truth = truth
        self._claims = claims
        self._budget = Budget(Playback(history.until(0)), budget)
        self._refuted: dict[tuple[int, frozenset[int]], bool] = {}

    def exposure(self, place: int) -> Exposure:
        events, claim = self._claims[place]
        if self._budget.events <= 0:
            return "unknown"
        self._budget.events -= 3 * events  # laying out a history costs more than playing it
        then = self._history.until(events)
        if claim.odds and all(line.row != claim.odds for line in then.scoreboard(claim.nights - 1)):
            return "caught"
        playback = Playback(then)
        script = Script.of(then, {**self._truth.answers, **claim.answers})
        end = playback.finish(playback.start, 0, script)
        if isinstance(end, Misfit):
            return "caught" if self._is_refuted(playback, place) else "catchable"
        if claim.odds and not end.has_odds(claim.seat, claim.nights - 1, claim.odds):
            return "catchable"
        return "safe"

    def _is_refuted(self, playback: Playback, place: int) -> bool:
        """By this claim, and the others' last ones of that day."""
        nights = self._claims[place][1].nights
        latest = {
            claim.seat: at for at, (_, claim) in enumerate(self._claims) if claim.nights <= nights
        }
        latest[self._claims[place][1].seat] = place
        key = playback.end, frozenset(latest.values())
        if key not in self._refuted:
            story = story_of(self._claims[at][1] for at in latest.values())
            allowance = Budget(playback, _MOST_FOR_A_PROOF)
            granted = min(allowance.events, self._budget.events)
            allowance.events = granted
            self._refuted[key] = is_refuted(playback, story, allowance)
            self._budget.events -= granted - allowance.events
        return self._refuted[key]
