"""Guests, bans, and the end of an account."""

import secrets

from django.db import transaction

from games.actions import lobby
from games.actions.change import Change, changing
from games.actions.mod.team import step_down
from games.actions.replace import open_seat
from games.models import FormerPlayer, Game, Seat, User
from games.names import clean_name, look_alike, name_key


def create_guest(name: str, is_demo: bool = False) -> User:
    return User.objects.create_user(
        f"guest-{secrets.token_hex(10)}", name=clean_name(name), is_guest=True, is_demo=is_demo
    )


@transaction.atomic
def delete_account(user: User) -> None:
    """The games that they played stay whole, under a placeholder."""
    for game_id in _games_of(user):
        with changing(game_id) as change:
            _withdraw(change, user)
            _rename(change, user)
    user.delete()


@transaction.atomic
def ban(user: User) -> None:
    user.is_active = False
    user.save(update_fields=["is_active"])
    for game_id in _games_of(user):
        with changing(game_id) as change:
            _withdraw(change, user)


def _games_of(user: User) -> list[int]:
    """In the order in which their locks are taken."""
    ids = {
        *user.seats.values_list("game", flat=True),
        *user.moderating.values_list("game", flat=True),
    }
    ids |= {*user.former_seats.values_list("seat__game", flat=True)}
    return sorted(ids | {*Game.objects.filter(host=user).values_list("pk", flat=True)})


def _withdraw(change: Change, user: User) -> None:
    seat = change.seat_held_by(user.pk)
    if change.mod_role(user.pk) and not change.game.is_over:
        step_down(change, user, "They left the site.")
    if seat and change.game.in_lobby:
        lobby.leave(change, user)
    elif seat and change.game.in_play and not seat.is_out:
        open_seat(change, seat, Seat.Opened.FORCED)
    if change.game.host_id == user.pk:
        lobby.pass_host_on(change)


def _rename(change: Change, user: User) -> None:
    names = (f"Deleted player {n}" for n in range(1, 1000))
    placeholder = next(name for name in names if not look_alike(name, change.seats_by_name))
    former = FormerPlayer.objects.filter(seat__game=change.game, user=user)
    tenures = set(former.values_list("seat_id", "tenure"))
    former.update(name=placeholder)
    for seat in change.seats.values():
        if seat.user_id == user.pk or (seat.pk, seat.tenure) in tenures:
            seat.name, seat.name_key = placeholder, name_key(placeholder)
    if change.game.title == f"{user.name}'s game":
        change.game.title = f"{placeholder}'s game"
    change.reload("former_players")
    change.refresh()
