"""Filling a game's seats."""

from collections.abc import Sequence
from itertools import islice

from django.utils.translation import gettext

from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.lobby.room_codes import issue_room_code, withdraw_room_code
from games.actions.seats.departures import check_still_here, hold_account
from games.actions.update import GameUpdate
from games.faces import free_face
from games.graveyard import reads as graveyard
from games.models import Game, Seat, User
from games.models.keys import new_key
from games.models.rows import add_rows
from games.names import bot_names, check_unlike, clean_name, name_key, numbered_if_taken
from games.reads.devices import on_device_of, why_no_friend
from games.reads.permissions import seated
from games.reads.succession import last_tables
from games.refusals import Code, Refusal


@action(rights.anyone)
def join(update: GameUpdate, user: User, name: str) -> None:
    if update.seat_held_by(user.pk):
        return
    check_in_lobby(update)
    check_may_sit(update, user)
    _check_room(update, 1)
    seat = Seat(name=free_name(update, name, user), user=user)
    _add_seats(update, [seat])
    has_host_come = update.game.group_id and user.pk == update.game.host_id
    if has_host_come or len(update.seats) == update.game.size:
        update.refresh()  # either changes what everyone can do
    else:
        show_arrival(update, user, seat=seat.number)


def show_arrival(update: GameUpdate, user: User, **which: int) -> None:
    update.redraw("seats", **which)
    update.stale_users.add(user.pk)
    others = {held.user_id for held in update.seats.values() if held.user_id} - {user.pk}
    if len(others) == 1 and not update.mods:
        update.stale_users |= others  # their leaving no longer cancels the game


def join_in_place_of_a_bot(update: GameUpdate, user: User, name: str) -> None:
    """For someone whose place was to be kept: a bot makes room if the table is full."""
    bots = [seat for seat in update.seats.values() if seat.is_bot]
    if update.game.in_lobby and bots and len(update.seats) >= update.game.size:
        drop_seat(update, bots[-1])
    join(update, user, numbered_if_taken(clean_name(name), _names_taken(update, user)))


@action(rights.player)
def add_friend(update: GameUpdate, user: User, name: str) -> None:
    """Someone with no phone, who will share this player's."""
    check_in_lobby(update)
    if refusal := why_no_friend(update, user.pk):
        raise refusal
    seat_names_only(update, [name], device_owner=user)


@action(rights.player)
def remove_friend(update: GameUpdate, user: User, name: str) -> None:
    check_in_lobby(update)
    friend = next((seat for seat in on_device_of(update, user.pk) if seat.name == name), None)
    if friend is None:
        raise Refusal(Code.NOT_FOUND, gettext("{name} isn't sharing your phone.").format(name=name))
    drop_seat(update, friend)
    seat_reserves(update)


@action(rights.anyone)
def leave(update: GameUpdate, user: User) -> None:
    check_in_lobby(update)
    drop_seat(update, seated(update, user.pk))
    seat_reserves(update)
    if update.game.host_id == user.pk:
        pass_host_on(update)
        if update.game.host_id is None:
            call_off(update, user)


@action(rights.host)
def remove(update: GameUpdate, host: User, name: str, seat: Number = None) -> None:
    check_in_lobby(update)
    held = update.seats.get(-1 if seat is None else seat)
    if held is None or held.name != name:
        raise Refusal(Code.NOT_FOUND, gettext("{name} has already left.").format(name=name))
    if held.user_id == host.pk:
        raise Refusal(Code.NOT_ALLOWED, gettext("To give up your own seat, use Leave."))
    drop_seat(update, held)
    if held.user_id:
        update.game.removed.add(held.user_id)
        update.notify_person(held.user_id, "removed")
    seat_reserves(update)


def seat_reserves(update: GameUpdate) -> None:
    """Give each empty seat to whoever has waited longest."""
    seats: list[Seat] = []
    names = update.names
    done_waiting = []
    for reserve in update.game.waiting.select_related("user"):
        if len(seats) >= _empty_seats(update):
            break
        done_waiting.append(reserve.pk)
        user = reserve.user
        if update.seat_held_by(user.pk):
            continue
        # The rest of `check_may_sit` was asked when they began to wait, and can't have changed.
        if (update.game.accounts_only and user.is_guest) or not hold_account(user):
            update.notify_person(user.pk, "passed_over")
        else:
            # The reserves of an anonymous game can't know each other's names.
            names.append(numbered_if_taken(reserve.name, names))
            seats.append(Seat(name=names[-1], user=user))
    update.game.waiting.filter(pk__in=done_waiting).delete()
    _add_seats(update, seats)
    for seat in seats:
        update.notify(seat, "moved_up")


@action(rights.host)
def fill_with_bots(update: GameUpdate, host: User) -> None:
    check_in_lobby(update)
    names = islice(bot_names(update.names), _empty_seats(update))
    _add_seats(update, [Seat(name=name, is_bot=True) for name in names])
    update.refresh()


@action(rights.host)
def cancel(update: GameUpdate, host: User) -> None:
    check_in_lobby(update)
    call_off(update, host)


def call_off(update: GameUpdate, by: User) -> None:
    """End a game that never started."""
    update.game.status = Game.Status.CANCELLED
    update.game.ended_at = update.now
    for seat in update.seats.values():
        if seat.user_id != by.pk:
            update.notify(seat, "cancelled")
    for reserve in update.game.waiting.all():
        update.notify_person(reserve.user_id, "cancelled")
    update.refresh()


@action(rights.host)
def replace_invite_link(update: GameUpdate, user: User) -> None:
    update.game.invite_key = new_key()
    update.link_replaced = True
    for table in last_tables(update.game.group_id, before=update.game):
        Game.objects.filter(pk=table.pk).update(leads_to_next=False)
    if update.game.in_lobby:
        issue_room_code(update)
    else:
        withdraw_room_code(update)
    update.refresh()


def pass_host_on(update: GameUpdate) -> None:
    people = [mod.user_id for mod in update.mods] + [s.user_id for s in update.seats.values()]
    update.game.host_id = next((p for p in people if p and p != update.game.host_id), None)
    if update.game.host_id is not None and not update.game.is_over:
        update.notify_person(update.game.host_id, "now_host")


def check_may_sit(update: GameUpdate, user: User, seat: Seat | None = None) -> None:
    """`seat` is the one that they would take over, if that is known."""
    check_still_here(user)
    if update.game.kind.is_passed_round:
        raise Refusal(Code.NOT_ALLOWED, gettext("This game is played on one device."))
    if update.game.accounts_only and user.is_guest:
        raise Refusal(
            Code.ACCOUNTS_ONLY,
            gettext("This game is for accounts only. Create one first, then come back."),
        )
    if update.game.removed.filter(pk=user.pk).exists():
        raise Refusal(
            Code.BARRED, gettext("You were removed from this game, so you can't take a seat in it.")
        )
    if (group := update.game.group) and group.removed.filter(pk=user.pk).exists():
        raise Refusal(
            Code.BARRED, gettext("You were removed from this group, so you can't take a seat.")
        )
    if any(mod.user_id == user.pk for mod in update.moderators):
        raise Refusal(
            Code.BARRED, gettext("Someone who has been a mod of this game can't take a seat in it.")
        )
    if graveyard.has_read(update.game, user.pk):
        raise Refusal(
            Code.BARRED, gettext("You have been in the graveyard, so you can't take a seat.")
        )
    held = {player.seat_id for player in update.former_players if player.user_id == user.pk}
    if update.seat_held_by(user.pk) or held - {seat.pk if seat else None}:
        raise Refusal(
            Code.BARRED,
            gettext("You have seen another seat's secrets, so you can't take this one."),
        )


def free_name(update: GameUpdate, typed: str, user: User | None) -> str:
    name = clean_name(typed)
    check_unlike(name, _names_taken(update, user))
    return name


def _names_taken(update: GameUpdate, user: User | None) -> list[str]:
    own = {p.name for p in update.former_players if user and p.user_id == user.pk}
    taken = [other for other in update.seats_by_name if other not in own]
    if not update.game.is_anonymous:  # there, a refusal would give away who is next in line
        taken += update.game.waiting.exclude(user=user).values_list("name", flat=True)
    return taken


def check_in_lobby(update: GameUpdate) -> None:
    if update.game.status == Game.Status.CANCELLED:
        raise Refusal(Code.NOT_IN_LOBBY, gettext("This game was cancelled."))
    if not update.game.in_lobby:
        raise Refusal(
            Code.NOT_IN_LOBBY,
            gettext("This game is over.")
            if update.game.is_over
            else gettext("This game has started."),
        )


def seat_names_only(
    update: GameUpdate, typed: Sequence[str], device_owner: User | None = None
) -> None:
    check_in_lobby(update)
    _check_room(update, len(typed))
    names = [clean_name(name) for name in typed]
    taken = _names_taken(update, None)
    for name in names:
        check_unlike(name, taken)
        taken.append(name)
    _add_seats(
        update, [Seat(name=name, is_name_only=True, device_owner=device_owner) for name in names]
    )
    update.refresh()


def _empty_seats(update: GameUpdate) -> int:
    return update.game.size - len(update.seats)


def _check_room(update: GameUpdate, wanted: int) -> None:
    if _empty_seats(update) < wanted:
        raise Refusal(
            Code.GAME_FULL, gettext("This game is full. You can join its reserves, or watch it.")
        )


def _add_seats(update: GameUpdate, seats: list[Seat]) -> None:
    """Each gets the lowest free number, and a face."""
    numbers = (number for number in range(update.game.size) if number not in update.seats)
    faces = [seat.face for seat in update.seats.values()]
    for seat in seats:
        faces.append(free_face(faces, seat.user.face if seat.user else None))
        seat.game = update.game
        seat.number = next(numbers)
        seat.name_key = name_key(seat.name)
        seat.face_key = faces[-1].key
    add_rows(seats)
    for seat in seats:
        update.watch(seat)
    update.seats = dict(sorted((update.seats | {seat.number: seat for seat in seats}).items()))


def drop_seat(update: GameUpdate, seat: Seat) -> None:
    """Friends who share its phone go with it."""
    drop_seats(update, [seat, *on_device_of(update, seat.user_id)])


def drop_seats(update: GameUpdate, seats: list[Seat]) -> None:
    Seat.objects.filter(pk__in=[update.seats.pop(seat.number).pk for seat in seats]).delete()
    update.refresh()
