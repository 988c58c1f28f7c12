"""Setting, moving or clearing someone's vote."""

from games.actions.change import Change
from games.actions.mod.audit import audit, check_living
from games.actions.vote import after_vote, check_candidate, record_vote
from games.models import Phase, Seat, User
from games.refusals import Refusal


def override_vote(
    change: Change, mod: User, seat: Seat, candidate: int | None, reason: str
) -> None:
    check_living(change, seat)
    phase = change.phase
    if phase is None or not phase.is_day or not (phase.is_open or phase.in_twilight):
        raise Refusal("Votes can be overridden only by day or in twilight. A flip is never undone.")
    check_candidate(change, candidate)
    old = change.count.votes.get(seat.number)
    before, after = (change.name_of(c) if c is not None else "no vote" for c in (old, candidate))
    if old == candidate:
        raise Refusal(f"That changes nothing: {seat} already has {after}.")
    changed = {"seat": seat.number, "old": old, "new": candidate, "reason": reason}
    record_vote(change, seat, candidate, change.announce("override", changed))
    audit(change, mod, "Override vote", reason, seat, before, after)
    change.refresh()

    if phase.in_twilight:
        count = change.count
        # The deadline's lower threshold applies only if the deadline is what ended the voting.
        by_deadline = phase.due_at and phase.due_at - change.game.twilight_length >= phase.deadline
        if phase.chosen == (count.chosen_at_deadline if by_deadline else count.hammered):
            return
        phase.stage, phase.chosen, phase.scene = Phase.Stage.OPEN, None, ""
        phase.due_at = phase.deadline
        change.announce("reopened")
        change.hurry()  # the deadline may have passed
    after_vote(change)
