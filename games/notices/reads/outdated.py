"""Whether a notice is still true, for a page that hears of it late."""

from engine.fields import Json
from games.models import Seat
from games.reads.dangers import dangers
from games.reads.loaded import LoadedGame


def still_holds(loaded: LoadedGame, seat: Seat | None, topic: str, data: Json) -> bool:
    """A notice of what happened always does. These say how things stand."""
    game = loaded.game
    phase = loaded.phase
    if phase is None:
        return True
    number = seat.number if seat else None
    is_voting = game.in_play and phase.is_day and phase.is_open
    is_this_phase = (data.get("phase"), data.get("number")) == (phase.kind, phase.number)
    match topic:
        case "danger" | "leading":
            return is_voting and (number, topic) in dangers(loaded.count).items()
        case "lynched":
            return phase.in_twilight and phase.chosen == number
        case "lynch_undone":
            return is_voting
        case "scene_due":
            return phase.in_twilight
        case "started":
            return phase.is_welcome
        case "paused":
            return game.paused_at is not None
        case "resumed":
            return game.paused_at is None
        case "phase" | "time_is_up":
            return game.in_play and is_this_phase
        case "form_due":
            return is_this_phase and phase.submissions.filter(seat=seat, locked=False).exists()
        case "seat_opened":
            return seat is not None and bool(seat.opened)
    return True
