"""The table's faces, with the votes or the points that lie on each. All of it is public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext

from engine.contract import Choices
from engine.voting import NO_LYNCH
from games.models import Phase, Seat, Submission
from games.reads.loaded import LoadedGame


@dataclass(frozen=True)
class Place:
    """A player, or with no seat the choice of nobody."""

    seat: Seat | None
    name: str
    value: int | str  # what its radio button sends
    pile: Sequence[Seat]  # who chose it
    needed: int | None = None  # votes, to the hammer
    is_awaited: bool = False


@dataclass(frozen=True)
class Board:
    phase: Phase
    field: str
    legend: str
    places: Sequence[Place]
    basis: str  # changes whenever the outcome, if the phase ended now, may have changed
    majority: int | None = None
    at_deadline: int | None = None
    leader: Place | None = None
    has_hammer: bool = True

    @property
    def full_ring(self) -> int | None:
        """The votes that close the ring round a face: the hammer, or without one the lead."""
        return len(self.leader.pile) if self.leader and not self.has_hammer else self.majority

    @property
    def is_tied(self) -> bool:
        most = len(self.leader.pile) if self.leader else None
        return sum(len(place.pile) == most for place in self.places) > 1

    @property
    def awaited(self) -> list[Place]:
        return [place for place in self.places if place.is_awaited]


def public_choices(loaded: LoadedGame) -> dict[int, Choices] | None:
    phase = loaded.phase
    if not loaded.game.in_play or phase is None or not phase.choices_public:
        return None
    return locked_choices(loaded) if loaded.held_points is None else loaded.held_points


def locked_choices(loaded: LoadedGame) -> dict[int, Choices]:
    made = Submission.objects.filter(phase=loaded.phase, locked=True).order_by("seat__number")
    return dict(made.values_list("seat__number", "choices"))


def board_now(loaded: LoadedGame) -> Board | None:
    """There is none in a phase whose choices are secret."""
    if loaded.phase is None:
        return None
    if loaded.is_day:
        return _votes(loaded, loaded.phase)
    choices = loaded.once(public_choices)
    return None if choices is None else _points(loaded, loaded.phase, choices)


def _votes(loaded: LoadedGame, phase: Phase) -> Board:
    count = loaded.count
    voters = {wagon.candidate: wagon.voters for wagon in count.wagons}
    places = {
        candidate: Place(
            seat=loaded.seats.get(candidate),
            name=loaded.name_of(candidate),
            value=candidate,
            pile=[loaded.seats[voter] for voter in voters.get(candidate, ())],
            needed=count.to_hammer(candidate),
        )
        for candidate in [*loaded.seats, NO_LYNCH]
        if phase.has_vote or candidate != NO_LYNCH
    }
    leading = count.wagons[0] if count.wagons else None
    return Board(
        phase=phase,
        field="candidate",
        legend=gettext("Who to vote out"),
        places=list(places.values()),
        basis=f"{leading.candidate} {sorted(leading.voters)}" if leading else "",
        majority=count.thresholds.majority,
        at_deadline=count.thresholds.at_deadline,
        leader=places[leading.candidate] if leading else None,
        has_hammer=count.thresholds.has_hammer,
    )


def _points(loaded: LoadedGame, phase: Phase, choices: Mapping[int, Choices]) -> Board | None:
    """A public form has one question, which is the same for everyone."""
    submission = phase.submissions.first()
    if submission is None:
        return None
    question = submission.form[0]
    piles: dict[int | None, list[Seat]] = {}
    for number, made in choices.items():
        piles.setdefault(made.get(question["key"]), []).append(loaded.seats[number])
    places = [
        Place(
            seat=seat,
            name=seat.name,
            value=number,
            pile=piles.get(number, []),
            is_awaited=not seat.is_out and number not in choices,
        )
        for number, seat in loaded.seats.items()
    ]
    nobody = Place(seat=None, name=question["blank"], value="", pile=piles.get(None, []))
    return Board(
        phase=phase,
        field=f"choice-{question['key']}",
        legend=question["label"],
        places=[*places, nobody],
        basis=str(len(choices) - len(nobody.pile)),
    )
