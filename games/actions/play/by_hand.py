"""Ending a day whose votes were cast somewhere else: at the desk, or round one device."""

from django.utils.translation import gettext

from engine.voting import NO_LYNCH
from games import limits
from games.actions import rights, schedule
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod.audit import audit, state
from games.actions.play import written
from games.actions.play.phases import hand_to_worker
from games.actions.play.vote import check_candidate, record_vote
from games.actions.update import GameUpdate
from games.models import Phase, Post, User
from games.models.audit import Act
from games.reads.counts import count_now
from games.reads.entered_votes import digest_of_votes, entered_votes
from games.reads.permissions import NO_VOTE, check_still_open
from games.refusals import Code, Refusal


@action(rights.running_mod, limits.CONTROLS)
def end_day(
    update: GameUpdate,
    user: User,
    phase: Number,
    vote: dict[str, Number],
    lynch: Number = None,
    reviewed: str = "",
) -> None:
    """`lynch` is a seat, or -1 for none. A game that needs every vote takes `vote`, by voter.

    With `reviewed`, the digest that the mod was shown, it takes the votes that were entered.
    """
    day = check_may_end(update, phase)
    if not day.is_day:
        raise Refusal(
            Code.WRONG_PHASE, gettext("It is {phase}, and not a day.").format(phase=day.title)
        )
    if update.variant.needs_every_vote:
        _record_votes(update, _as_reviewed(update, reviewed) if reviewed else vote)
        day.chosen = update.count.hammered
    elif not day.has_vote:
        if lynch not in (None, NO_LYNCH):
            raise Refusal(Code.WRONG_PHASE, NO_VOTE)
        day.chosen = NO_LYNCH
    elif lynch is None:
        raise Refusal(Code.INVALID, gettext("Choose who is voted out, or “Nobody out”."))
    else:
        check_candidate(update, lynch)
        day.chosen = lynch
    outcome = {"chosen": day.chosen, "by_hammer": False, "by_hand": True, "twilight": False}
    if day.has_vote:
        update.announce("voting_ended", outcome | {"count": count_now(update)})
    if day.chosen is None or day.chosen == NO_LYNCH:
        chosen = state("no_lynch")
    else:
        chosen = update.seats[day.chosen].holder
    audit(update, user, Act.END_PHASE, new={"ended": day.key, "chosen": chosen})
    hand_to_worker(update)


def check_may_end(update: GameUpdate, phase_index: int | None) -> Phase:
    phase = check_still_open(update, phase_index)
    if update.game.paused_at:
        raise Refusal(Code.PAUSED, gettext("Resume the game first."))
    if schedule.modkills_due(update):
        raise Refusal(
            Code.MODKILL_ORDERED, gettext("A modkill is being carried out. Try again after it.")
        )
    return phase


def _as_reviewed(update: GameUpdate, reviewed: str) -> dict[str, int | None]:
    if reviewed != digest_of_votes(update):
        raise Refusal(
            Code.STALE,
            gettext("The votes have changed since you reviewed them. Check, and try again."),
        )
    return {str(voter): candidate for voter, candidate in entered_votes(update).items()}


def _record_votes(update: GameUpdate, votes: dict[str, int | None]) -> None:
    voters = {str(seat.number): seat for seat in update.seats.values()}
    for number, candidate in votes.items():
        voter = voters.get(number)
        if voter is None:
            raise Refusal(Code.NOT_FOUND, gettext("There is no such voter."))
        if update.count.votes.get(voter.number) == candidate:
            continue
        if voter.is_out:
            raise Refusal(
                Code.OUT, gettext("{player} is out, and can't vote.").format(player=voter)
            )
        check_candidate(update, candidate)
        text, name_at = written.vote(update, candidate)
        post = update.add_post(
            Post.Kind.PLAYER,
            seat=voter,
            tenure=voter.tenure,
            text=text,
            counted=[0],
            data={"vote": candidate, "name_at": name_at},
        )
        record_vote(update, voter, candidate, post)
