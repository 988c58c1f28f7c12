"""The start of an anonymous game: everyone moves to a drawn seat, under an alias."""

from copy import copy

from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils.translation import gettext

from games.actions.lobby.aliases import draw_aliases, in_drawn_order
from games.actions.update import GameUpdate
from games.languages import worded
from games.models import Event
from games.models.rows import save_rows
from games.names import name_key

_DRAWN = (
    "user is_bot api_use is_name_only device_owner real_name name name_key face_key last_event"
).split()


def give_aliases(update: GameUpdate, seed: bytes) -> None:
    """The people move and the rows stay, so nothing that points at a seat can follow a person."""
    _drop_a_players_name_from_the_title(update)
    seats = list(update.seats.values())
    people = [copy(update.seats[n]) for n in in_drawn_order(seed, "seats", update.seats)]
    with worded(update.game.wording):
        aliases = draw_aliases(seed, [seat.name for seat in seats])

    # An open page has counted its old seat's events, so every seat goes on from the highest.
    last_event = max(seat.last_event for seat in seats)
    Event.objects.filter(seat__in=seats).delete()
    # No person or name may be in two rows, even for a moment.
    unused_key = Concat(Value("seat #"), "number", output_field=TextField())
    update.game.seats.update(user=None, name_key=unused_key)

    for seat, person, alias in zip(seats, people, aliases, strict=True):
        seat.user_id = person.user_id
        seat.is_bot = person.is_bot
        seat.api_use = person.api_use
        seat.is_name_only = person.is_name_only
        seat.device_owner_id = person.device_owner_id
        seat.real_name = person.name
        seat.name = alias.name
        seat.name_key = name_key(alias.name)
        seat.face_key = alias.face.key
        seat.last_event = last_event
        update.watch(seat)
    save_rows(seats, _DRAWN)


def _drop_a_players_name_from_the_title(update: GameUpdate) -> None:
    """A title that someone typed is theirs to choose, and a mod's name is no secret."""
    game = update.game
    if game.named_after_id is not None and not update.mod_role(game.named_after_id):
        with worded(game.wording):
            game.title = gettext("Anonymous {game}").format(game=game.variant.title)
        game.named_after = None
