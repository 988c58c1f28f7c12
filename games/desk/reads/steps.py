"""A game's past as steps, each with the letters that tell of it: public ones, and one a seat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.desk.reads.seat_links import link_paths
from games.models import Event, Phase, Post, Seat
from games.reads.letters import REPLACEMENT, Letter, is_move
from games.reads.loaded import LoadedGame
from games.reads.openings import opening_of

# These are told together with the announcement after them, or with the one before.
_LEADS_IN = ("voting_ended",)
_FOLLOWS = ("late_modkill", "closing")


@dataclass
class Step:
    letters: list[Letter] = field(default_factory=list)

    @property
    def public(self) -> list[Letter]:
        return [letter for letter in self.letters if letter.seat is None]

    @property
    def number(self) -> int:
        """That of its first post."""
        return self.letters[0].post.number


class _Told(NamedTuple):
    """An announcement, with the private news of the same move."""

    post: Post
    news: list[Event]


def steps_of(loaded: LoadedGame) -> list[Step]:
    """The oldest first. It holds every seat's secrets, and so is for the mods alone."""
    return _History(loaded, list(loaded.seats.values())).steps()


def letters_named(loaded: LoadedGame, key: str) -> list[Letter]:
    """By a letter's key, or by a step's number for all of its letters.

    Only that step is read, so a newcomer's letter lacks the seat's past: `letter_named` has it.
    """
    number, _, to = key.partition("-")
    seats = [seat for seat in loaded.seats.values() if to in ("", str(seat.number))]
    return [
        letter
        for step in _History(loaded, seats).steps(holding=number)
        for letter in step.letters
        if key in (letter.key, str(step.number))
    ]


def letter_named(loaded: LoadedGame, key: str) -> Letter | None:
    """Ready to be worded."""
    letter = next((each for each in letters_named(loaded, key) if each.key == key), None)
    if letter and letter.seat and letter.is_for_newcomer:
        steps = _History(loaded, [letter.seat]).steps()
        return next(each for step in steps for each in step.letters if each.key == key)
    return letter


class _History:
    """The public letters, and those of `seats`."""

    def __init__(self, loaded: LoadedGame, seats: Sequence[Seat]) -> None:
        self._loaded = loaded
        self._seats = seats
        self._announcements = loaded.game.posts.exclude(topic="").filter(hidden_because="")
        self._groups: list[list[int]] = []  # the numbers of each step's announcements
        self._last_moves: dict[int, int] = {}  # by the index of the phase that they are in
        previous = ""
        for number, topic, index in self._announcements.values_list(
            "number", "topic", "phase__index"
        ):
            is_joined = (
                previous in _LEADS_IN or topic in _FOLLOWS or topic == previous == Post.CLAIM
            )
            if not self._groups or not is_joined:
                self._groups.append([])
            self._groups[-1].append(number)
            previous = topic
            if is_move(loaded, topic):
                self._last_moves[index] = number

    def steps(self, holding: str | None = None) -> list[Step]:
        """All of them, or the one `holding` the post with that number."""
        groups = self._groups
        if holding == "1":  # an opening post is in the first step, and is no announcement
            groups = groups[:1]
        elif holding is not None:
            groups = [group for group in groups if holding in map(str, group)]
        if not groups:
            return []
        steps = self._steps(groups)
        _strip_overtaken(steps)
        if groups[0] is self._groups[0] and (opening := opening_of(self._loaded.game)):
            steps[0].letters.insert(0, Letter(opening))
        return steps

    def _steps(self, groups: list[list[int]]) -> list[Step]:
        loaded = self._loaded
        span = (groups[0][0], groups[-1][-1])
        phases = self._phases_around(*span)
        told = self._with_their_news(span, phases)
        opened = {self._last_moves[phase.index - 1]: phase for phase in phases if phase.index}
        taken_over_at = {seat: number for number, seat, _ in reversed(loaded.replacements)}
        links = link_paths(self._seats)

        steps = []
        history: list[Event] = []
        for group in groups:
            step = Step()
            for post, news in (told[number] for number in group if number in told):
                history += news
                phase = opened.get(post.number)
                step.letters.append(Letter(post, phase=phase))
                for letter in _private_letters(self._seats, post, news, history, phase):
                    assert letter.seat is not None
                    letter.link = links.get(letter.seat.number, "")
                    # What was for an earlier player is in the newcomer's first letter.
                    if post.number >= taken_over_at.get(letter.seat.number, 0):
                        step.letters.append(letter)
            steps.append(step)
        return [step for step in steps if step.letters]

    def _phases_around(self, first: int, last: int) -> list[Phase]:
        """Those that these posts are in, and one on each side."""
        ended_before = [index for index, number in self._last_moves.items() if number < first]
        begun = [index + 1 for index, number in self._last_moves.items() if number <= last]
        span = (max(ended_before, default=0), max(begun, default=0))
        return list(self._loaded.game.phases.filter(index__range=span))

    def _with_their_news(self, span: tuple[int, int], phases: list[Phase]) -> dict[int, _Told]:
        """By the post's number."""
        phases_by_id = {phase.pk: phase for phase in phases}
        posts = {post.number: post for post in self._announcements.filter(number__range=span)}
        announced = {number for group in self._groups for number in group}
        told: dict[int, _Told] = {}
        number = 0  # of the latest announcement
        latest: list[Event] = []
        early: list[Event] = []
        for event in self._events_in(phases):
            if event.is_news:
                event.phase = phases_by_id[event.phase_id or phases[0].pk]
                # A seat's own choices are stored before the move that they make.
                (early if event.kind == "choices" else latest).append(event)
            elif event.data["number"] in announced and event.data["number"] > number:
                number = event.data["number"]
                latest = early
                early = []
                if post := posts.get(number):
                    post.phase = phases_by_id[post.phase_id]
                    told[number] = _Told(post, latest)
        return told

    def _events_in(self, phases: list[Phase]) -> QuerySet[Event]:
        when = Q(phase__in=phases)
        if phases[0].index == 0:  # the welcome's news comes before there is a phase
            when |= Q(game=self._loaded.game, phase=None)
        wanted = Q(seat__in=self._seats, is_news=True) | Q(kind="post")
        # Each audience has its own numbers, so only the ids give one order to them all.
        return Event.objects.filter(when, wanted).exclude(kind="prod").order_by("pk")


def _strip_overtaken(steps: list[Step]) -> None:
    """A new link sends a newcomer's letter again, and its odds or its realm may be old by then."""
    told_since: set[Seat | None] = set()
    for letter in reversed([letter for step in steps for letter in step.letters]):
        if letter.link and letter.is_for_newcomer and letter.seat in told_since:
            letter.is_overtaken = True
            letter.news = [event for event in letter.news if event.kind == "welcome"]
        elif letter.news:
            told_since.add(letter.seat)


def _private_letters(
    seats: Sequence[Seat], post: Post, news: list[Event], history: list[Event], opened: Phase | None
) -> Iterator[Letter]:
    news_by_seat: dict[int | None, list[Event]] = defaultdict(list)
    for event in history if post.topic == REPLACEMENT else news:
        news_by_seat[event.seat_id].append(event)
    for seat in seats:
        own = news_by_seat[seat.pk]
        if post.topic == REPLACEMENT:
            if seat.number == post.data["seat"]:
                yield Letter(post, seat, own, _if_secret(post.phase))
            continue
        must_choose_again = any(event.kind == "choose_again" for event in own)
        phase = _if_secret(post.phase if must_choose_again else opened)
        if seat.out_since_post is not None and seat.out_since_post <= post.number:
            phase = None
        if own or phase:
            yield Letter(post, seat, own, phase)


def _if_secret(phase: Phase | None) -> Phase | None:
    """The phase, if it has a form that is sent in private."""
    return None if phase is None or phase.is_day or phase.choices_public else phase
