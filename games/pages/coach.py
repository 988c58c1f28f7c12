"""What a newcomer's coach has to go on: only what their seat has been told."""

from dataclasses import dataclass
from functools import cached_property

from engine.fields import Json
from games.models import Event, Phase
from games.reads.loaded import LoadedGame
from games.reads.newcomers import have_played
from games.reads.visibility import Viewer

_MORNING = "superposition/morning"
_WITH_FLIPS = (_MORNING, "superposition/death_scene", "superposition/modkill")


@dataclass
class Coach:
    viewer: Viewer

    @property
    def phase(self) -> Phase:
        assert self.viewer.loaded.phase is not None
        return self.viewer.loaded.phase

    @cached_property
    def last_phase(self) -> dict[str, Json]:
        """What the seat was told as the last phase ended, by its kind."""
        events = self.viewer.events(Event.Audience.SEAT).filter(phase__index=self.phase.index - 1)
        return dict(events.values_list("kind", "data"))

    @property
    def asked(self) -> list[str]:
        """The keys of the questions on the seat's form."""
        form = self.phase.submissions.filter(seat=self.viewer.seat).first()
        return [question["key"] for question in form.questions] if form else []

    @property
    def is_first_game(self) -> bool:
        """Each of the two games is new once."""
        user = self.viewer.user
        return user is not None and not self.viewer.loaded.of_user(user.pk, have_played)

    @property
    def is_newly_out(self) -> bool:
        return self._is_fresh([told for told in self.viewer.notebook if told.kind == "out"])

    @property
    def is_first_partly_dead(self) -> bool:
        mornings = [told for told in self.viewer.notebook if told.kind == "odds"]
        return self._is_fresh([told for told in mornings if told.data["dead"]["permille"]])

    @property
    def is_first_cascade(self) -> bool:
        return self.viewer.loaded.once(_first_cascade) >= self.phase.first_post

    def _is_fresh(self, alike: list[Event]) -> bool:
        """Whether the first of these came as the last phase ended, or since."""
        phase = alike[0].phase if alike else None
        return phase is not None and phase.index >= self.phase.index - 1


def _first_cascade(loaded: LoadedGame) -> int:
    """The first post in which someone went out by being dead in every world, or 0."""
    posts = loaded.game.posts.filter(topic__in=_WITH_FLIPS).order_by("number")
    for number, topic, deaths in posts.values_list("number", "topic", "data__deaths"):
        put_out_by_hand = 0 if topic == _MORNING else 1
        if len(deaths or ()) > put_out_by_hand:
            return int(number)
    return 0
