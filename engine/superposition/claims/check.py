"""Does a full story add up, and if not, which single changes would make it?"""

from collections.abc import Iterator, Sequence

from engine.superposition.claims.answers import Change, Misfit, Verdict
from engine.superposition.claims.boards import rows_in
from engine.superposition.claims.history import Cell, History, Row
from engine.superposition.claims.playback import Playback, Position, can_matter
from engine.superposition.claims.playback import check_size as check_size
from engine.superposition.claims.script import Script
from engine.superposition.claims.story import ClaimError, Story, barred, possible_answers
from engine.superposition.roles.cupid import Cupid
from engine.superposition.roles.hunter import Hunter


def fits(history: History, story: Story) -> bool:
    """Raises TooLarge, and ClaimError if the story has a blank."""
    playback = Playback(history)
    return not isinstance(playback.finish(playback.start, 0, _script(history, story)), Misfit)


def check(history: History, story: Story) -> Verdict:
    """Exact. Raises TooLarge, and ClaimError if the story has a blank."""
    playback = Playback(history)
    script = _script(history, story)
    positions, misfit = playback.positions(script)
    if misfit:
        return Verdict(misfit, tuple(_changes(playback, story, script, positions)))
    end = positions[-1]
    wrong = {
        seat for (seat, night), row in story.odds.items() if not end.has_odds(seat, night, row)
    }
    return Verdict(None, wrong_odds=sorted(wrong))


def rows_at_misfit(history: History, story: Story) -> list[Row] | None:
    """By seat, what a full story would show on the first morning whose scoreboard it misses."""
    playback = Playback(history)
    script = _script(history, story)
    positions, misfit = playback.positions(script)
    if misfit is None or misfit.reason != "scoreboard":
        return None
    worlds = playback.worlds_after(positions[-1].worlds, misfit.event, script)
    return None if isinstance(worlds, Misfit) else rows_in(worlds)


def _script(history: History, story: Story) -> Script:
    if blanks := story.blanks(history):
        raise ClaimError("missing", blanks[0])
    return Script.of(history, story.answers)


def _changes(
    playback: Playback, story: Story, script: Script, positions: Sequence[Position]
) -> Iterator[Change]:
    """Each is played from the first event that it alters, which can't be after the misfit."""
    for cell, ask in playback.history.asks.items():
        place = playback.first_effect(cell)
        if place is None or place >= len(positions):
            continue
        before = positions[place]
        if not can_matter(cell, before.worlds):
            continue
        not_again = set(barred(story.answers, cell))
        for answer in possible_answers(ask):
            if answer != story.answers[cell] and not_again.isdisjoint(answer.targets):
                changed = script.with_answer(cell, answer)
                if _mends(playback, changed, cell, place, positions):
                    yield Change(cell, answer)


def _mends(
    playback: Playback, changed: Script, cell: Cell, place: int, positions: Sequence[Position]
) -> bool:
    after = playback.step(positions[place], place, changed)
    if isinstance(after, Misfit):
        return False
    # A choice that is over with its night, and altered nothing, leads to the same misfit.
    is_over = cell.key not in (Hunter.key, Cupid.key)
    if is_over and place + 1 < len(positions) and after == positions[place + 1]:
        return False
    return not isinstance(playback.finish(after, place + 1, changed), Misfit)
