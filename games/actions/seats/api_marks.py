"""Marking a seat that is played through the API."""

from games.actions.door import AnyAction
from games.actions.lobby import seating, start
from games.actions.update import GameUpdate
from games.models import Event, Seat, User

_DONE_IN_THE_OPEN = (seating.join, start.confirm)


def mark_api_use(update: GameUpdate, user: User, action: AnyAction) -> None:
    """After an action that came through the API.

    Only what the table saw anyway tells the table. A mark that followed a secret form would say
    that the seat had something to choose that night.
    """
    seat = update.seat_held_by(user.pk)
    if seat is None or update.game.is_over:
        return
    use = Seat.ApiUse.OPEN if _was_seen(update, seat, action) else Seat.ApiUse.UNSEEN
    if seat.api_use < use:
        seat.api_use = use
        update.refresh(seat)  # the mods' pages follow a seat's
        if seat.shows_api_use:
            update.refresh(Event.Audience.EVERYONE)


def _was_seen(done: GameUpdate, seat: Seat, action: AnyAction) -> bool:
    return (
        any(action is known for known in _DONE_IN_THE_OPEN)
        or any(post.seat_id == seat.pk for post in done.posts)
        or any(event.kind == "pointed" for event in done.events)
    )
