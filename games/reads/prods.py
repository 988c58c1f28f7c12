"""What a prod asks for: something that can be done, and that keeps the seat."""

from games.models import Seat
from games.reads.loaded import LoadedGame


def prod_topic(loaded: LoadedGame, seat: Seat) -> str:
    phase = loaded.phase
    assert phase is not None
    if phase.is_welcome and not seat.confirmed:
        return "prodded_to_confirm"
    if phase.thread_open:
        return "prodded"
    # At a live pace a night's silence counts too, so the morning could be too late.
    if not loaded.game.prod_after and phase.submissions.filter(seat=seat, locked=False).exists():
        return "prodded_to_lock_in"
    return "prodded_to_post_later"
