"""What a shared device shows: the round, one player's private turn, and the public forms."""

from collections.abc import Mapping
from functools import cached_property

from django.utils.translation import gettext

from engine.contract import Choice, Question
from engine.fields import Json
from games.models import Phase, Seat, Submission
from games.pages.questions import Pick, questions_of
from games.reads.boards import Board, board_now
from games.reads.devices import has_secret_forms, on_device_of, sharers, turns_due
from games.reads.loaded import LoadedGame


class Round:
    """Handing the device round. All of it may be seen by the whole table."""

    def __init__(self, loaded: LoadedGame, device_owner_id: int | None) -> None:
        self.loaded = loaded
        self.device_owner_id = device_owner_id
        self.seats = sharers(loaded, device_owner_id)
        self.living = [seat for seat in self.seats if not seat.is_out]
        self.has_forms = has_secret_forms(loaded)

    @cached_property
    def due(self) -> list[Seat]:
        return turns_due(self.loaded, self.device_owner_id)

    @cached_property
    def board(self) -> Board | None:
        phase = self.loaded.phase
        is_open = phase is not None and phase.is_open and not self.loaded.game.paused_at
        return board_now(self.loaded) if is_open else None

    @property
    def ballots(self) -> list[Json]:
        """For each friend who may vote or point now, with the place that they have chosen."""
        if self.board is None:
            return []
        chosen = {seat.number: place for place in self.board.places for seat in place.pile}
        living = [place for place in self.board.places if not (place.seat and place.seat.is_out)]
        is_day = self.loaded.is_day
        return [
            {
                "seat": friend,
                "chosen": chosen.get(friend.number),
                "places": [place for place in living if is_day or place.seat != friend],
            }
            for friend in on_device_of(self.loaded, self.device_owner_id)
            if not friend.is_out and (is_day or friend.number not in chosen)
        ]


def turn_questions(
    loaded: LoadedGame, submission: Submission, refused: Mapping[str, int] | None = None
) -> list[Json]:
    """A seat's form, with a decoy for each question that it lacks, so that all take as many taps.

    `refused` holds answers that weren't stored, to be shown again.
    """
    if refused is not None:
        submission.choices = {key: seat for key, seat in refused.items() if seat in loaded.seats}
    real = {question["key"]: question for question in questions_of(loaded, submission)}
    others = [seat for seat in loaded.living if seat.pk != submission.seat_id]
    faces = [pick.who for pick in next(iter(real.values()))["picks"]] if real else others
    return [
        real.get(question["key"]) or _decoy(loaded.variant.worded(question), faces)
        for question in _ever_asked(loaded, submission.phase)
    ]


def _ever_asked(loaded: LoadedGame, phase: Phase) -> list[Question]:
    """Not only tonight's, which would give away that nobody can do something any more.

    Only what the whole table knows to be over is left out.
    """
    flipped = {seat.flipped_role for seat in loaded.seats.values()}
    over = {
        key
        for role in loaded.variant.cast
        if role.key in flipped or not role.asks_on(phase.number)
        for key in role.questions
    }
    forms = Submission.objects.filter(phase__game=loaded.game, phase__kind=phase.kind)
    asked = {
        each["key"]: each for form in forms.values_list("questions", flat=True) for each in form
    }
    return [asked[key] for key in loaded.variant.question_words if key in asked.keys() - over]


def _decoy(choice: Choice, faces: list[Seat]) -> Json:
    return {
        "key": choice["key"],
        "label": gettext("{question} (pretend)").format(question=choice["label"]),
        "help": gettext(
            "This counts for nothing. Tap a face all the same, so that nobody can tell."
        ),
        "blank": choice["blank"],
        "field": f"pretend-{choice['key']}",
        "picks": [Pick(who, note="", checked=False, disabled=False) for who in faces],
    }
