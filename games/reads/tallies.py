"""The part of the arena that moves within a phase. It is public, and small enough for a frame."""

from typing import TypedDict

from games.reads.boards import locked_choices, public_choices
from games.reads.loaded import LoadedGame
from games.reads.visibility import may_name_the_awaited


class Wagon(TypedDict):
    candidate: int
    voters: list[int]
    needed: int | None  # to the hammer, if there is one


class Tally(TypedDict):
    wagons: list[Wagon]
    points: list[tuple[int, int | None]]  # from and to, where None is a pass
    done: int  # how many have confirmed, voted or locked in
    of: int
    awaited: list[int] | None  # None where that is secret


def tally_of(loaded: LoadedGame) -> Tally | None:
    phase = loaded.phase
    if phase is None or not loaded.game.in_play or loaded.in_lesson:
        return None
    wagons: list[Wagon] = []
    points: list[tuple[int, int | None]] = []
    if phase.is_welcome:
        done = {seat.number for seat in loaded.living if seat.confirmed}
    elif phase.is_day:
        count = loaded.count
        done = set(count.votes)
        wagons = [
            Wagon(candidate=w.candidate, voters=list(w.voters), needed=count.to_hammer(w.candidate))
            for w in count.wagons
        ]
    else:
        public = public_choices(loaded)
        forms = locked_choices(loaded) if public is None else public
        done = set(forms)
        if phase.choices_public:
            points = [(seat, next(iter(made.values()), None)) for seat, made in forms.items()]
    awaited = [seat.number for seat in loaded.living if seat.number not in done]
    # Bots confirm at once, and friends in one room can see who has yet to.
    hides_who = not may_name_the_awaited(phase) or (phase.is_welcome and loaded.game.hides_people)
    return {
        "wagons": wagons,
        "points": points,
        "done": len(loaded.living) - len(awaited),
        "of": len(loaded.living),
        "awaited": None if hides_who else awaited,
    }
