"""Noting that a seat is alive and well. `prods` deals with those that aren't."""

from games.actions.update import GameUpdate
from games.models import Invitation, Post, Seat
from games.reads.bridges import plays_in_a_chat


def note_post(update: GameUpdate, seat: Seat, post: Post) -> None:
    seat.last_post = post.number
    seat.last_post_at = update.now
    note_activity(update, seat)


def note_form(update: GameUpdate, seat: Seat, locked: bool, in_public: bool) -> None:
    """Who acts at night is secret, so a private form shows only where it saves an open seat."""
    seat.idle_phases = 0
    if in_public or (locked and seat.opened == Seat.Opened.SILENT):
        note_activity(update, seat)
    elif locked and update.game.prod_after and plays_in_a_chat(seat):
        note_activity(update, seat)  # their talk is unheard, so this must do for it


def note_activity(update: GameUpdate, seat: Seat) -> None:
    if seat.prodded:
        update.refresh()
    restart_silence(update, seat)
    if seat.opened in (Seat.Opened.SILENT, Seat.Opened.UNCONFIRMED):
        close_seat(update, seat)
        update.announce("seat_kept", seat.holder)


def restart_silence(update: GameUpdate, seat: Seat) -> None:
    game = update.game
    seat.prodded = False
    seat.overdue_at = None
    seat.idle_phases = 0
    if game.prod_after and not (seat.is_bot or seat.is_name_only or seat.is_out):
        seat.overdue_at = (game.daytime_stopped_at or update.now) + game.prod_after


def close_seat(update: GameUpdate, seat: Seat) -> None:
    if seat.opened:
        Invitation.objects.filter(seat=seat).delete()
    seat.opened = ""
    seat.open_until = None
    update.refresh()
