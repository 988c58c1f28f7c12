"""Who a seat link belongs to."""

from collections.abc import Iterable

from django.http import Http404

from games.models import Seat, SeatLink
from games.reads.loaded import LoadedGame
from games.reads.visibility import Viewer


def link_paths(seats: Iterable[Seat]) -> dict[int, str]:
    """By seat number, for the mods' eyes only. Empty while links are off."""
    numbers = {seat.pk: seat.number for seat in seats}
    links = SeatLink.objects.filter(seat__in=numbers)
    return {numbers[link.seat_id]: link.get_absolute_url() for link in links}


def viewer_by_link(key: str) -> Viewer:
    """A link that was replaced and one that never existed look the same."""
    link = SeatLink.objects.filter(key=key).select_related("seat__game").first()
    if link is None:
        raise Http404
    loaded = LoadedGame(link.seat.game)
    # With no user, even if the seat has one: the link opens nothing else of theirs.
    return Viewer(loaded, None, loaded.seats[link.seat.number])
