"""Can a story's blanks be filled so that it fits?"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from engine.superposition.claims.annealing import Annealing, Attempt
from engine.superposition.claims.answers import Completion, Misfit
from engine.superposition.claims.budget import DEFAULT_BUDGET, Budget
from engine.superposition.claims.history import History, Row
from engine.superposition.claims.listing import Blanks, Listing
from engine.superposition.claims.playback import Playback, Position
from engine.superposition.claims.script import Script
from engine.superposition.claims.story import Story

_MOST_LISTED = 200


def complete(history: History, story: Story, budget: int = DEFAULT_BUDGET) -> Completion:
    """Raises TooLarge. Claimed odds steer the search, and never decide its answer."""
    playback = Playback(history)
    blanks = Blanks(playback, story)
    allowance = Budget(playback, budget)
    listing = Listing(playback, blanks, allowance)
    for script, _ in listing:
        return Completion("can", Story(script.answers, story.odds))
    if listing.missed_none:
        return Completion("cannot")
    # Odds may be lies, so half of the work goes without them.
    hints = [story.odds, {}] if story.odds else [{}]
    share = allowance.events // len(hints)
    for odds in hints:
        allowance.events = share
        for attempt in Annealing(playback, blanks, odds, allowance).attempts():
            if not attempt.distance and _fits(playback, attempt.script):
                return Completion("can", Story(attempt.script.answers, story.odds))
    return Completion("unknown")


def is_refuted(playback: Playback, story: Story, budget: Budget) -> bool:
    """Whether `complete` would say "cannot", without its search for a story."""
    listing = Listing(playback, Blanks(playback, story), budget)
    return next(iter(listing), None) is None and listing.missed_none


def _fits(playback: Playback, script: Script) -> bool:
    return not isinstance(playback.finish(playback.start, 0, script), Misfit)


@dataclass(frozen=True)
class Candidates:
    """Full stories that agree with a story's answers, nearest to the scoreboards first."""

    attempts: Sequence[Attempt]  # none, if its answers leave no world
    are_all_that_fit: bool
    is_refuted: bool = False

    @property
    def weights(self) -> list[float]:
        """They add up to 1."""
        nearness = [(attempt.distance + 50) ** -2 for attempt in self.attempts]
        return [each / sum(nearness) for each in nearness]


def candidates(history: History, story: Story, budget: int = DEFAULT_BUDGET) -> Candidates:
    playback = Playback(history)
    blanks = Blanks(playback, story)
    allowance = Budget(playback, budget)
    listing = Listing(playback, blanks, allowance)
    listed = list(islice(listing, _MOST_LISTED + 1))
    if listed and listing.missed_none and len(listed) <= _MOST_LISTED:
        agreeing = [(script, end) for script, end in listed if _has_the_odds(end, story)]
        return Candidates([_as_attempt(*each) for each in agreeing or listed], True)
    attempts = Annealing(playback, blanks, story.odds, allowance).attempts()
    nearest = sorted(islice(attempts, _MOST_LISTED), key=lambda attempt: attempt.distance)
    return Candidates(nearest, False, is_refuted=not listed and listing.missed_none)


def _has_the_odds(end: Position, story: Story) -> bool:
    return all(end.has_odds(seat, night, row) for (seat, night), row in story.odds.items())


def _as_attempt(script: Script, end: Position) -> Attempt:
    rows = [Row(*cells[:2]) for cells in end.mornings[-1]] if end.mornings else []
    return Attempt(script, end.worlds, rows, 0)
