"""The socket of a seat's private page."""

from channels.db import database_sync_to_async
from django.http import Http404

from games.desk.reads.seat_links import viewer_by_link
from games.reads.visibility import Listener
from games.views.keyed_links import key_behind
from games.views.socket import GameConsumer


class SeatLinkConsumer(GameConsumer):
    """The link alone says who is listening, whoever is signed in."""

    async def identify(self) -> Listener | None:
        key = key_behind(self.scope["url_route"]["kwargs"]["key"], self.scope["cookies"])
        listener: Listener | None = await database_sync_to_async(_identify_by_link)(key)
        return listener


def _identify_by_link(key: str) -> Listener | None:
    try:
        seat = viewer_by_link(key).seat
    except Http404:
        return None
    assert seat is not None
    return Listener(seat.game_id, user_id=None, is_mod=False, linked_seat_id=seat.pk)
