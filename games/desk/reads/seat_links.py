"""Who a seat link belongs to."""

from django.http import Http404

from games.models import Game, SeatLink
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer, name_only_viewer


def link_paths(game: Game) -> dict[int, str]:
    """By seat number, for the mods' eyes only. Empty while links are off."""
    links = SeatLink.objects.filter(seat__game=game).select_related("seat")
    return {link.seat.number: link.get_absolute_url() for link in links}


def viewer_by_link(key: str) -> Viewer:
    """A link that was replaced and one that never existed look the same."""
    link = SeatLink.objects.filter(key=key).select_related("seat__game").first()
    if link is None:
        raise Http404
    return name_only_viewer(LoadedGame(link.seat.game), link.seat)
