"""A game's past as steps, each with the letters that tell of it: public ones, and one a seat."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import Q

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


def steps_of(loaded: LoadedGame) -> list[Step]:
    """The oldest first. It holds every seat's secrets, and so is for the mods alone."""
    phases = list(loaded.game.phases.all())
    announcements = _with_their_news(loaded, phases)
    last_moves = {post.phase.index: post for post, _ in announcements if is_move(loaded, post)}
    opened = {last_moves[phase.index - 1].number: phase for phase in phases[1:]}
    taken_over_at = {seat: number for number, seat, _ in reversed(loaded.replacements)}
    links = link_paths(loaded.game)

    steps: list[Step] = []
    history: list[Event] = []
    previous = ""
    for post, news in announcements:
        if not steps or not (previous in _LEADS_IN or post.topic in _FOLLOWS):
            steps.append(Step())
        previous = post.topic
        history += news
        phase = opened.get(post.number)
        steps[-1].letters.append(Letter(post, phase=phase))
        for letter in _private_letters(loaded, post, news, history, phase):
            assert letter.seat is not None
            letter.link = links.get(letter.seat.number, "")
            # What was for an earlier player is in the newcomer's first letter.
            if post.number >= taken_over_at.get(letter.seat.number, 0):
                steps[-1].letters.append(letter)
    _strip_overtaken(steps)
    if opening := opening_of(loaded.game):
        steps[0].letters.insert(0, Letter(opening))
    return steps


def _strip_overtaken(steps: list[Step]) -> None:
    """A new link sends a newcomer's letter again, and its odds or its realm may be old by then."""
    told_since: set[Seat | None] = set()
    for letter in reversed([letter for step in steps for letter in step.letters]):
        if letter.link and letter.is_for_newcomer and letter.seat in told_since:
            letter.is_overtaken = True
            letter.news = [event for event in letter.news if event.kind == "welcome"]
        elif letter.news:
            told_since.add(letter.seat)


def _with_their_news(loaded: LoadedGame, phases: list[Phase]) -> list[tuple[Post, list[Event]]]:
    """Each announcement, with the private news of the same move."""
    game = loaded.game
    phases_by_id = {phase.pk: phase for phase in phases}
    posts = {post.number: post for post in game.posts.exclude(topic="")}
    wanted = Q(seat__isnull=False, is_news=True) | Q(kind="post")
    # Each audience has its own numbers, so only the ids give one order to them all.
    events = Event.objects.filter(wanted, game=game).exclude(kind="prod").order_by("pk")

    told: list[tuple[Post, list[Event]]] = []
    early: list[Event] = []
    for event in events:
        if event.is_news:
            event.phase = phases_by_id[event.phase_id or phases[0].pk]
            # A seat's own choices are stored before the move that they make.
            (early if event.kind == "choices" else told[-1][1]).append(event)
        elif post := posts.pop(event.data["number"], None):
            post.phase = phases_by_id[post.phase_id]
            told.append((post, early))
            early = []
    return told


def _private_letters(
    loaded: LoadedGame, post: Post, news: list[Event], history: list[Event], opened: Phase | None
) -> Iterator[Letter]:
    if post.topic == REPLACEMENT:
        seat = loaded.seats[post.data["seat"]]
        yield Letter(post, seat, _own(seat, history), _if_secret(post.phase))
        return
    for seat in loaded.seats.values():
        own = _own(seat, news)
        must_choose_again = any(event.kind == "choose_again" for event in own)
        phase = _if_secret(post.phase if must_choose_again else opened)
        if seat.out_since_post is not None and seat.out_since_post <= post.number:
            phase = None
        if own or phase:
            yield Letter(post, seat, own, phase)


def _own(seat: Seat, news: list[Event]) -> list[Event]:
    return [event for event in news if event.seat_id == seat.pk]


def _if_secret(phase: Phase | None) -> Phase | None:
    """The phase, if it has a form that is sent in private."""
    return None if phase is None or phase.is_day or phase.choices_public else phase
