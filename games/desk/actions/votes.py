"""Entering a day's votes, by hand or from a paste. They do nothing until the mod ends the day."""

from django.utils.translation import gettext

from engine.lists import with_commas
from engine.voting import NO_LYNCH
from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.mod.audit import audit, logged_vote
from games.actions.play.vote import check_candidate
from games.actions.update import GameUpdate
from games.desk.actions import pastes
from games.locks.readers import unlocked
from games.markup.day_votes import Flag, PastedVotes, read_day
from games.models import User
from games.models.audit import Act
from games.reads.entered_votes import entered_votes
from games.reads.loaded import LoadedGame
from games.reads.permissions import check_still_open
from games.refusals import Code, Refusal

Votes = dict[int, int | None]


def read_paste(loaded: LoadedGame, text: str) -> PastedVotes:
    pastes.check_length(text)
    assert loaded.phase is not None  # such a game starts as it is created
    return unlocked(read_day)(text, tuple(loaded.seats_by_name), loaded.phase.number)


@action(rights.running_mod, limits.CONTROLS)
def enter_votes(
    update: GameUpdate,
    user: User,
    phase: Number,
    vote: dict[str, Number],
    was: dict[str, Number],
    text: str = "",
) -> list[Flag]:
    """`vote` is by voter, and `was` has what its sender last saw. Returns what wasn't entered."""
    day = check_still_open(update, phase)
    if not day.is_day:
        raise Refusal(
            Code.WRONG_PHASE, gettext("It is {phase}, and not a day.").format(phase=day.title)
        )
    saved = entered_votes(update)
    pasted = read_paste(update, text)
    flags = list(pasted.flags)
    changes = _from_paste(update, pasted, flags)
    changes |= _left_off_the_count(update, pasted, changes, flags)
    changes |= _from_cells(update, vote, was, flags)
    for voter, candidate in changes.items():
        if candidate != saved.get(voter):
            old = logged_vote(update, saved.get(voter))
            new = logged_vote(update, candidate)
            audit(update, user, Act.ENTER_CHOICES, "", update.seats[voter], old, new)
    votes = saved | changes
    day.entered_votes = {str(voter): to for voter, to in votes.items() if to is not None}
    return flags


def _from_paste(update: GameUpdate, pasted: PastedVotes, flags: list[Flag]) -> Votes:
    seats = update.seats_by_name
    votes: Votes = {}
    disputed = set()
    for ballot in pasted.ballots:
        voter = seats[ballot.voter]
        target = seats.get(ballot.target or "")
        candidate = target.number if target else None if ballot.target is None else NO_LYNCH
        if out := next((seat for seat in (voter, target) if seat and seat.is_out), None):
            flags.append(Flag(ballot.line, gettext("{player} is out.").format(player=out)))
        elif votes.setdefault(voter.number, candidate) != candidate:  # under a former name too
            flags.append(
                Flag(
                    ballot.line,
                    gettext("Two lines disagree about the vote of {player}.").format(player=voter),
                )
            )
            disputed.add(voter.number)
    return {voter: candidate for voter, candidate in votes.items() if voter not in disputed}


def _left_off_the_count(
    update: GameUpdate, pasted: PastedVotes, listed: Votes, flags: list[Flag]
) -> Votes:
    """A later count needn't name those who have unvoted since the last."""
    if flags:
        return {}
    seats = update.seats_by_name
    wagons = {seats[name].number if name in seats else NO_LYNCH for name in pasted.wagons}
    unlisted = {voter: to for voter, to in entered_votes(update).items() if voter not in listed}
    gone = [voter for voter, to in unlisted.items() if pasted.is_whole_count or to in wagons]
    if wagons and (kept := [update.name_of(voter) for voter in unlisted if voter not in gone]):
        reason = gettext(
            "These aren't in the count, and their earlier votes stand: {players}."
        ).format(players=with_commas(kept))
        flags.append(Flag("", reason))
    return dict.fromkeys(gone)


def _from_cells(
    update: GameUpdate, cells: dict[str, int | None], was: dict[str, int | None], flags: list[Flag]
) -> Votes:
    voters = {str(seat.number): seat for seat in update.seats.values()}
    saved = entered_votes(update)
    votes: Votes = {}
    for number, candidate in cells.items():
        if number not in voters:
            raise Refusal(Code.NOT_FOUND, gettext("There is no such voter."))
        voter = voters[number]
        standing = saved.get(voter.number)
        seen = was.get(number, standing)
        if candidate == seen:
            continue
        try:
            check_candidate(update, voter.number)
            check_candidate(update, candidate)
        except Refusal as refusal:
            flags.append(Flag(voter.name, str(refusal)))
            continue
        if standing in (seen, candidate):
            votes[voter.number] = candidate
        else:
            flags.append(
                Flag(
                    voter.name,
                    gettext("Someone else changed this vote meanwhile, and that stands."),
                )
            )
    return votes
