"""Who has yet to learn a game. Each of the two games is new once."""

from collections.abc import Collection

from django.db.models import QuerySet

from games.models import Game, Seat
from games.reads.loaded import LoadedGame


def have_played(loaded: LoadedGame, users: Collection[int]) -> dict[int, bool]:
    seats = _finished_seats(loaded).filter(user__in=users)
    return dict.fromkeys(seats.values_list("user", flat=True).distinct(), True)


def all_have_played(loaded: LoadedGame) -> bool:
    people = [seat for seat in loaded.seats.values() if not seat.is_bot]
    users = {seat.user_id for seat in people if seat.user_id}
    if users - have_played(loaded, users).keys():
        return False
    # A friend on someone's phone is known only by their name at the group's earlier tables.
    friends = {seat.name for seat in people if not seat.user_id}
    if not friends or loaded.game.group_id is None:
        return not friends
    earlier = _finished_seats(loaded).filter(game__group=loaded.game.group_id, name__in=friends)
    return friends == set(earlier.values_list("name", flat=True))


def _finished_seats(loaded: LoadedGame) -> QuerySet[Seat]:
    return Seat.objects.filter(
        game__variant_key=loaded.game.variant_key, game__status=Game.Status.ENDED
    )
