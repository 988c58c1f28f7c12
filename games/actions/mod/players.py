"""Prods, warnings, modkills and replacements."""

from games.actions import activity, prods, replace
from games.actions.change import Change
from games.actions.mod.audit import audit, check_in_play, check_living
from games.models import Invitation, Message, Seat, User
from games.refusals import Refusal

WARNINGS_TO_BE_REPLACED = 2


def prod(change: Change, mod: User, seat: Seat, reason: str) -> None:
    _check_person(change, seat)
    check_living(change, seat)
    prods.prod(change, seat)
    audit(change, mod, "Prod", reason, seat, f"{seat.prods - 1} prods", f"{seat.prods} prods")


def warn(change: Change, mod: User, seat: Seat, reason: str) -> None:
    _check_person(change, seat)
    seat.warnings += 1
    last = seat.warnings >= WARNINGS_TO_BE_REPLACED
    audit(change, mod, "Warn", reason, seat, seat.warnings - 1, f"warning {seat.warnings}")
    if last:
        replace.open_seat(change, seat, Seat.Opened.FORCED)
        return
    text = f"**Warning.** {reason}\nA second warning means that you are replaced."
    seat.messages.create(kind=Message.Kind.FROM_MODS, text=text, created_at=change.now)
    change.notify(seat, "mod", "The mod has written to you.")


def order_modkill(change: Change, mod: User, seat: Seat, reason: str) -> None:
    """A task draws the flip: at once, or after the death scene if it is twilight."""
    check_living(change, seat)
    if seat.modkill_ordered:
        raise Refusal(f"The modkill of {seat} is ordered already.")
    seat.modkill_ordered = True
    audit(change, mod, "Modkill", reason, seat, "living", "modkilled")
    change.hurry()


def open_seat(change: Change, mod: User, seat: Seat, reason: str) -> None:
    check_in_play(change)
    if seat.opened:
        raise Refusal(f"The seat of {seat} is open already.")
    audit(change, mod, "Open seat", reason, seat, seat.name, "open")
    replace.open_seat(change, seat, Seat.Opened.BY_MOD)


def keep_player(change: Change, mod: User, seat: Seat) -> None:
    _check_open(change, seat)
    if seat.is_vacant:
        raise Refusal("That seat has no player to keep.")
    activity.close_seat(change, seat)
    activity.restart_silence(change, seat)
    change.announce("seat_kept", {"seat": seat.number, "tenure": seat.tenure})
    audit(change, mod, "Close seat", "", seat, "open", seat.name)


def invite_to_seat(change: Change, mod: User, seat: Seat) -> None:
    """A new link ends the one before."""
    _check_open(change, seat)
    Invitation.objects.filter(seat=seat).delete()
    Invitation.objects.create(game=change.game, seat=seat)
    audit(change, mod, "Invite to seat", "", seat)


def fill_seat(change: Change, mod: User, seat: Seat, waiting_id: int | None) -> None:
    """From the waiting list, or with a bot."""
    _check_open(change, seat)
    before = seat.name
    if waiting_id is None:
        replace.hand_over(change, seat, None)
    elif waiting := change.game.waiting.filter(pk=waiting_id, user__is_active=True).first():
        replace.hand_over(change, seat, waiting.user, waiting.name)
    else:
        raise Refusal("They have left the waiting list.")
    audit(change, mod, "Replace player", "", seat, before, seat.name)


def hand_on_overdue_seat(change: Change, host: User, seat: Seat, to_bot: bool) -> None:
    """The host's control. It goes to whoever has waited longest, never to a pick."""
    check_living(change, seat)
    if not (seat.prodded or seat.opened):
        raise Refusal(f"{seat} isn't overdue.")
    before = seat.name
    if to_bot:
        replace.hand_over(change, seat, None)
    elif not replace.seat_next_in_line(change, seat):
        replace.open_seat(change, seat, seat.opened or Seat.Opened.SILENT)
    after = "open" if seat.opened else seat.name
    audit(change, host, "Replace player", "Overdue.", seat, before, after)


def _check_open(change: Change, seat: Seat) -> None:
    check_in_play(change)
    if not seat.opened:
        raise Refusal(f"The seat of {seat} isn't open.")


def _check_person(change: Change, seat: Seat) -> None:
    check_in_play(change)
    if seat.user_id is None:
        raise Refusal(f"The seat of {seat} has no person in it.")
