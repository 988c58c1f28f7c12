"""What a bot says of claims that are proved not to fit."""

from dataclasses import dataclass, field
from functools import lru_cache

from engine.superposition.claims.answers import TooLarge
from engine.superposition.claims.budget import Budget
from engine.superposition.claims.check import check
from engine.superposition.claims.history import History
from engine.superposition.claims.playback import Playback, check_size
from engine.superposition.claims.search import is_refuted
from engine.superposition.claims.story import Story
from engine.talk import Remark
from engine.words import gettext, gettext_noop

_WORK_ON_BLANKS = 400  # as a `Budget` counts it

# Each has the day's first call, and a later one.
_WITH_BLANKS = (
    gettext_noop(
        "The claims don't fit the scoreboard, however the gaps are filled. At least one is false."
    ),
    gettext_noop("I ran the claims again, and no way of filling the gaps makes them add up."),
)
_ONE_SUSPECT = (
    gettext_noop(
        "The claims don't fit the scoreboard. One change to what {name} claims would fix that, so"
        " that's my suspect."
    ),
    gettext_noop(
        "I ran the claims again, and they don't add up. If only one answer is false, the suspect is"
        " {name}."
    ),
)
_SUSPECTS = (
    gettext_noop(
        "The claims don't fit the scoreboard. One change by any one of {names} would fix that, so"
        " they're my suspects."
    ),
    gettext_noop(
        "I ran the claims again, and they don't add up. If only one answer is false, the suspects"
        " are {names}."
    ),
)
_NO_SUSPECT = (
    gettext_noop(
        "The claims don't fit the scoreboard, and no single change fixes that. More than one"
        " answer is false."
    ),
    gettext_noop(
        "I ran the claims again, and it would take more than one change to make them add up."
    ),
)


def call_out(history: History, story: Story, seat: int, is_again: bool) -> Remark | None:
    """A suspect leaves it to the others, and a lie by those who are out is old news."""
    try:
        check_size(history)
    except TooLarge:
        return None
    key = repr((history, sorted(story.answers.items())))
    suspects = _suspects(_Case(key, history, story))
    if suspects is None or seat in suspects:
        return None
    if not suspects:
        return Remark(gettext((_WITH_BLANKS if story.blanks(history) else _NO_SUSPECT)[is_again]))
    if set(suspects).isdisjoint(history.living()):
        return None
    if len(suspects) == 1:
        return Remark(gettext(_ONE_SUSPECT[is_again]), suspects[0])
    return Remark(gettext(_SUSPECTS[is_again]), listed=suspects)


@dataclass(frozen=True)
class _Case:
    key: str
    history: History = field(compare=False)
    story: Story = field(compare=False)


@lru_cache(maxsize=64)  # every bot at a table asks the same, at every turn
def _suspects(case: _Case) -> tuple[int, ...] | None:
    """None unless the story is proved not to fit. One with blanks has no suspects."""
    history = case.history
    story = case.story
    if story.blanks(history):
        playback = Playback(history)
        return () if is_refuted(playback, story, Budget(playback, _WORK_ON_BLANKS)) else None
    verdict = check(history, story)
    return None if verdict.fits else tuple(verdict.suspects)
