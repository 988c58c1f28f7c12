"""Those who wait for a seat in a full lobby. At the start they become the waiting list."""

from django.utils.translation import gettext

from games.actions import rights
from games.actions.door import action
from games.actions.fields import Number
from games.actions.lobby import seating
from games.actions.update import GameUpdate
from games.models import Seat, User, Waiting
from games.refusals import Code, Refusal


def join_reserves(update: GameUpdate, user: User, name: str) -> None:
    """If a seat came free while they were asking, they get it."""
    if update.seat_held_by(user.pk) or len(update.seats) < update.game.size:
        seating.join(update, user, name)
        return
    seating.check_may_sit(update, user)
    name = seating.free_name(update, name, user)
    Waiting.objects.update_or_create(game=update.game, user=user, defaults={"name": name})
    if update.game.is_anonymous:
        update.refresh()  # who may see a reserve's name differs, so no frame can hold the list
    else:
        seating.show_arrival(update, user)


@action(rights.host)
def remove_reserve(update: GameUpdate, host: User, reserve: Number = None) -> None:
    seating.check_in_lobby(update)
    waiting = update.game.waiting.filter(pk=reserve or 0).first()
    if waiting is None:
        raise Refusal(Code.NOT_FOUND, gettext("They are no longer a reserve."))
    waiting.delete()
    update.game.removed.add(waiting.user_id)
    update.notify_person(waiting.user_id, "removed")
    update.refresh()


def fit_to_size(update: GameUpdate) -> None:
    """After `game.size` has changed: reserves move up, or the latest to join become reserves."""
    if (too_many := len(update.seats) - update.game.size) > 0:
        _give_up(update, _in_order_of_staying(update)[-too_many:])
    _close_gaps(update)
    seating.seat_reserves(update)
    update.refresh()


def _in_order_of_staying(update: GameUpdate) -> list[Seat]:
    """Bots go before people. The host stays. A friend goes before the owner of their device."""
    host = update.seat_held_by(update.game.host_id)
    return sorted(update.seats.values(), key=lambda seat: (seat is not host, seat.is_bot, seat.pk))


def _give_up(update: GameUpdate, seats: list[Seat]) -> None:
    seating.drop_seats(update, seats)
    for seat in seats:
        if seat.user_id:
            update.notify_person(seat.user_id, "moved_down")
        elif seat.device_owner_id:
            update.notify_person(seat.device_owner_id, "friend_unseated")
    _put_first(update, [(seat.user_id, seat.name) for seat in seats if seat.user_id])


def _put_first(update: GameUpdate, first: list[tuple[int, str]]) -> None:
    """The list is in the order of its rows' ids, so it is written again."""
    if not first:
        return
    everyone = [*first, *update.game.waiting.values_list("user", "name")]
    update.game.waiting.all().delete()
    Waiting.objects.bulk_create(
        Waiting(game=update.game, user_id=user_id, name=name) for user_id, name in everyone
    )


def _close_gaps(update: GameUpdate) -> None:
    """Every seat's number must be below the size."""
    size = update.game.size
    free = sorted(set(range(size)) - set(update.seats))
    for seat in update.seats.values():
        if seat.number >= size:
            seat.number = free.pop(0)
            update.save(seat)
    in_order = sorted(update.seats.values(), key=lambda seat: seat.number)
    update.seats = {seat.number: seat for seat in in_order}
