"""The audit log, which also tells a stale page from a fresh one."""

from games.actions.change import Change
from games.models import AuditEntry, Seat, User
from games.refusals import Refusal
from games.table import Table


def audit(
    change: Change,
    user: User,
    action: str,
    reason: str = "",
    seat: Seat | None = None,
    before: object = "",
    after: object = "",
) -> None:
    AuditEntry.objects.create(
        game=change.game,
        number=change.game.audit.count() + 1,
        user=user,
        action=action,
        seat=seat,
        reason=reason,
        before=str(before),
        after=str(after),
        created_at=change.now,
    )
    change.refresh("mods")


def moment(table: Table) -> str:
    """What a control carries, to say how things stood when it was drawn."""
    phase = table.phase
    return (
        f"{phase.index if phase else ''}:{phase.stage if phase else ''}:{table.game.audit.count()}"
    )


def check_fresh(change: Change, seen: str, action: str, seat: Seat | None) -> None:
    stage, _, entries = seen.rpartition(":")
    if not (entries.isascii() and entries.isdigit() and len(entries) < 10):
        raise Refusal("This control is out of date. Reload the page and try again.")
    if stage != moment(change).rpartition(":")[0]:
        phase = change.phase
        now = f"{phase}{', in twilight' if phase and phase.in_twilight else ''}"
        now = "the game is over" if change.game.is_over else f"it is {now}"
        raise Refusal(f"The phase has moved since you opened this: {now}. Check, and try again.")
    since = change.game.audit.filter(number__gt=int(entries))
    if entry := (since.filter(seat=seat) if seat else since.filter(action=action)).last():
        what = f"{entry.action}{f' ({seat})' if seat else ''}"
        result = f", now {entry.after}" if 0 < len(entry.after) < 80 else ""
        raise Refusal(
            f"{entry.user or 'Another mod'} was first: {what}{result}. Check, and try again."
        )


def check_in_play(change: Change) -> None:
    if not change.game.in_play:
        raise Refusal("The game is over." if change.game.is_over else "The game hasn't started.")


def check_living(change: Change, seat: Seat) -> None:
    check_in_play(change)
    if seat.is_out:
        raise Refusal(f"{seat} is out.")
