"""The log of what mods and hosts do."""

from django.utils.translation import gettext

from engine.voting import NO_LYNCH
from games.actions.update import GameUpdate
from games.models import AuditEntry, Seat, User
from games.models.audit import Act, Detail
from games.models.causes import stored_reason
from games.refusals import Code, Refusal


def audit(
    update: GameUpdate,
    user: User | None,
    act: Act,
    reason: str = "",
    seat: Seat | None = None,
    old: Detail | None = None,
    new: Detail | None = None,
    *,
    tenure: int | None = None,
) -> None:
    """`tenure` names an earlier holder. A replacement's entry is about the one who left."""
    old = old or {}
    if tenure is None:
        tenure = old["tenure"] if act == Act.REPLACE else seat.tenure if seat else 0
    entry = AuditEntry(
        game=update.game,
        user=user,
        act=act,
        seat=seat,
        tenure=tenure,
        **stored_reason(reason),
        old=old,
        new=new or {},
        created_at=update.now,
    )
    if not update.logged:
        update.refresh("mods")
    update.logged.append(entry)


def state(key: str) -> Detail:
    return {"state": key}


def check_in_play(update: GameUpdate) -> None:
    if not update.game.in_play:
        raise Refusal(
            Code.NOT_IN_PLAY,
            gettext("The game is over.")
            if update.game.is_over
            else gettext("The game hasn't started."),
        )


def check_living(update: GameUpdate, seat: Seat) -> None:
    check_in_play(update)
    if seat.is_out:
        raise Refusal(Code.OUT, gettext("{player} is out.").format(player=seat))


def logged_vote(update: GameUpdate, candidate: int | None) -> Detail:
    if candidate is None:
        return state("no_vote")
    return state("no_lynch") if candidate == NO_LYNCH else update.seats[candidate].holder
