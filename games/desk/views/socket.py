"""The socket of a seat's private page."""

from games.desk.reads.seat_links import viewer_by_link
from games.reads.visibility import Listener, Viewer
from games.views.keyed_links import key_behind
from games.views.socket import GameConsumer


class SeatLinkConsumer(GameConsumer):
    """The link alone says who is listening, whoever is signed in."""

    def viewer(self) -> Viewer:
        handle = self.scope["url_route"]["kwargs"]["key"]
        return viewer_by_link(key_behind(handle, self.scope["cookies"]))

    def listener_for(self, viewer: Viewer) -> Listener:
        seat = viewer.seat
        assert seat is not None
        return Listener(seat.game_id, user_id=None, is_mod=False, linked_seat_id=seat.pk)
