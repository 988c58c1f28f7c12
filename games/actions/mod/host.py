"""What the host of a game with no mod may do. None of it shows a secret or changes a vote."""

from games import limits
from games.actions import rights
from games.actions.door import action
from games.actions.mod import clock
from games.actions.mod.audit import audit, check_living, state
from games.actions.seats import replace
from games.actions.update import GameUpdate
from games.models import Seat, User
from games.models.audit import Act
from games.models.causes import Cause
from games.refusals import Code, Refusal

_host_action = action(rights.playing_host, limits.MESSAGES)


@_host_action
def pause(update: GameUpdate, host: User) -> None:
    clock.pause_game(update, host)


@_host_action
def resume(update: GameUpdate, host: User) -> None:
    clock.resume_game(update, host)


@_host_action
def hand_on_overdue_seat(update: GameUpdate, host: User, seat: Seat, bot: bool = False) -> None:
    """It goes to whoever has waited longest, never to a pick."""
    check_living(update, seat)
    if not (seat.prodded or seat.opened):
        raise Refusal(Code.WRONG_SEAT, f"{seat} isn't overdue.")
    before = seat.holder
    if bot:
        replace.give_seat(update, seat, None)
    elif not replace.seat_next_in_line(update, seat):
        if seat.opened:
            raise Refusal(Code.NOT_FOUND, "Nobody is on the waiting list. The seat stays open.")
        replace.open_seat(update, seat, Seat.Opened.SILENT)
        audit(update, host, Act.OPEN_SEAT, Cause.OVERDUE, seat, before, state("open"))
        return
    audit(update, host, Act.REPLACE, Cause.OVERDUE, seat, before, seat.holder)
