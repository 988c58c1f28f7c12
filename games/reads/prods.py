"""What a prod asks for: something that can be done, and that keeps the seat."""

from games.models import Seat
from games.reads.loaded import LoadedGame


def prod_case(loaded: LoadedGame, seat: Seat) -> str:
    phase = loaded.phase
    assert phase is not None
    if phase.is_welcome and not seat.confirmed:
        return "confirm"
    if phase.thread_open:
        return "post"
    # At a live pace a night's silence counts too, so the morning could be too late.
    if not loaded.game.prod_after and phase.submissions.filter(seat=seat, locked=False).exists():
        return "lock_in"
    return "later"
