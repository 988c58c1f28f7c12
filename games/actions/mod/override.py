"""Setting, moving or clearing someone's vote."""

from datetime import timedelta

from django.utils.translation import gettext

from engine.voting import NO_LYNCH
from games.actions.door import mod_action
from games.actions.fields import Number, Reason
from games.actions.mod.audit import audit, check_living, logged_vote
from games.actions.play.vote import after_vote, check_candidate, record_vote
from games.actions.update import GameUpdate
from games.models import Phase, Seat, User
from games.models.audit import Act
from games.paces import HOUR
from games.reads.permissions import NO_VOTE
from games.refusals import Code, Refusal

_TOO_SHORT = timedelta(minutes=1)  # for a day that has reopened


@mod_action(Act.OVERRIDE)
def override_vote(
    update: GameUpdate, mod: User, seat: Seat, candidate: Number, reason: Reason
) -> None:
    check_living(update, seat)
    if not update.game.kind.takes_votes:
        raise Refusal(
            Code.NOT_ALLOWED, gettext("In a game that you run, you enter the day's result.")
        )
    phase = update.phase
    if phase is None or not phase.is_day or not (phase.is_open or phase.in_twilight):
        raise Refusal(
            Code.WRONG_PHASE,
            gettext("Votes can be overridden only by day or in twilight. A flip is never undone."),
        )
    if not phase.has_vote:
        raise Refusal(Code.WRONG_PHASE, NO_VOTE)
    check_candidate(update, candidate)
    old = update.count.votes.get(seat.number)
    if old == candidate:
        if old is None:
            raise Refusal(
                Code.ALREADY_SO,
                gettext("That changes nothing: {player} already has no vote.").format(player=seat),
            )
        raise Refusal(
            Code.ALREADY_SO,
            gettext("That changes nothing: {player} already has {candidate}.").format(
                player=seat, candidate=update.name_of(old)
            ),
        )
    changed = {"seat": seat.number, "old": old, "new": candidate, "reason": reason}
    post = update.announce("override", changed)
    record_vote(update, seat, candidate, post)
    before = logged_vote(update, old)
    after = logged_vote(update, candidate)
    audit(update, mod, Act.OVERRIDE, reason, seat, before, after)
    update.notify(seat, "overridden", {"post": post.number})
    update.refresh()

    if phase.in_twilight:
        count = update.count
        # The deadline's lower threshold applies only if the deadline is what ended the voting.
        ended = update.game.posts.filter(phase=phase, topic="voting_ended").latest("number")
        by_hammer = ended.data["by_hammer"]
        if phase.chosen == (count.hammered if by_hammer else count.chosen_at_deadline):
            return
        _undo_the_result(update, phase, goes_on=by_hammer and count.hammered is None)
    after_vote(update)


def _undo_the_result(update: GameUpdate, phase: Phase, goes_on: bool) -> None:
    """Unless the day `goes_on`, the votes as they now stand end it again at once."""
    if phase.chosen is not None and phase.chosen != NO_LYNCH:
        update.notify(update.seats[phase.chosen], "lynch_undone")
    if not goes_on:
        update.announce("reopened", {"is_recount": True})
    elif phase.deadline > update.clock + _TOO_SHORT:
        update.announce("reopened")
    else:
        update.announce("reopened", {"seconds": _give_the_rest_back(update, phase).total_seconds()})
    phase.stage = Phase.Stage.OPEN
    phase.chosen = None
    phase.scene = ""
    phase.due_at = phase.deadline
    update.hurry()


def _give_the_rest_back(update: GameUpdate, phase: Phase) -> timedelta:
    """The time that the hammer cut off the day, and at least enough to hear of it and vote."""
    twilight = update.game.twilight_length
    hammered_at = (phase.due_at or update.clock) - twilight
    rest = max(phase.deadline - hammered_at, min(twilight, HOUR), _TOO_SHORT)
    phase.deadline = update.clock + rest
    for seat in update.living:
        update.notify(seat, "deadline_moved")
    return rest
