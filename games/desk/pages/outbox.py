"""The outbox of a game that the mod runs: every message to send, as plain data."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypedDict

from django.utils.translation import gettext, gettext_noop

from games.delivery.letters import public_blocks
from games.delivery.paste import FORMATS, Format, parts_of
from games.desk.delivery import private_blocks
from games.desk.reads.steps import Step, steps_of
from games.languages import worded
from games.reads.letters import Letter
from games.reads.loaded import LoadedGame

# Older steps with unsent messages are named, and list them only on their own page.
MOST_STEPS_IN_FULL = 3
_TITLES = {
    "opening": gettext_noop("Welcome"),
    "closing": gettext_noop("The end"),
    "replacement": gettext_noop("A replacement"),
    "modkill": gettext_noop("A modkill"),
    "claim": gettext_noop("Claims"),
    "paused": gettext_noop("A pause"),
    "resumed": gettext_noop("Play resumes"),
    "deadline_moved": gettext_noop("A new deadline"),
}


class ListedMessage(TypedDict):
    key: str
    seat: int | None  # None for a public post
    to: str
    is_sent: bool


class ShownMessage(ListedMessage):
    texts: dict[str, list[str]]  # for each format's key, the parts to send in turn


class ListedStep(TypedDict):
    number: int
    title: str
    total: int
    unsent: int


class OpenStep(ListedStep):
    messages: list[ListedMessage]


class ShownStep(ListedStep):
    messages: list[ShownMessage]


class Outbox:
    """For the mods alone. `site` is the address that links begin with."""

    formats = FORMATS

    def __init__(self, loaded: LoadedGame, site: str) -> None:
        self._loaded = loaded
        self._site = site
        self._steps = {step.number: step for step in steps_of(loaded)}
        self._sent = set(loaded.game.sent_marks.values_list("key", flat=True))

    @cached_property
    def steps(self) -> list[ListedStep]:
        """The latest first."""
        return [self._listed(step) for step in reversed(self._steps.values())]

    @property
    def unsent(self) -> int:
        return sum(step["unsent"] for step in self.steps)

    @property
    def in_full(self) -> list[OpenStep]:
        return [self.opened(step["number"]) for step in self._in_sight[:MOST_STEPS_IN_FULL]]

    @property
    def overdue(self) -> list[ListedStep]:
        return self._in_sight[MOST_STEPS_IN_FULL:]

    @property
    def done(self) -> list[ListedStep]:
        return [step for step in self.steps[1:] if not step["unsent"]]

    def has_step(self, number: int) -> bool:
        return number in self._steps

    def opened(self, number: int) -> OpenStep:
        """With no texts. Each may name every player, so a page fetches them one at a time."""
        step = self._steps[number]
        return {**self._listed(step), "messages": [self._message(each) for each in _sorted(step)]}

    def step(self, number: int) -> ShownStep:
        step = self._steps[number]
        messages: list[ShownMessage] = [
            {**self._message(each), "texts": texts_of(self._loaded, each, self._site)}
            for each in _sorted(step)
        ]
        return {**self._listed(step), "messages": messages}

    @property
    def _in_sight(self) -> list[ListedStep]:
        return self.steps[:1] + [step for step in self.steps[1:] if step["unsent"]]

    def _listed(self, step: Step) -> ListedStep:
        return {
            "number": step.number,
            "title": _title(step),
            "total": len(step.letters),
            "unsent": sum(not letter.marks <= self._sent for letter in step.letters),
        }

    def _message(self, letter: Letter) -> ListedMessage:
        seat = letter.seat
        return {
            "key": letter.key,
            "seat": seat.number if seat else None,
            "to": seat.name if seat else _public_name(letter),
            "is_sent": letter.marks <= self._sent,
        }


def texts_of(
    loaded: LoadedGame, letter: Letter, site: str, formats: Sequence[Format] = FORMATS
) -> dict[str, list[str]]:
    with worded(loaded.game.wording):
        blocks = (private_blocks if letter.seat else public_blocks)(loaded, letter, site)
        return {each.key: parts_of(blocks, each) for each in formats}


def _sorted(step: Step) -> list[Letter]:
    return sorted(step.letters, key=lambda letter: letter.seat is not None)


def _public_name(letter: Letter) -> str:
    if letter.post.is_opening:
        return (
            gettext("Opening post (edited)")
            if letter.post.data["edits"]
            else gettext("Opening post")
        )
    names = {
        "voting_ended": gettext("Final vote count"),
        "closing": gettext("Closing post"),
        "claim": gettext("A claim"),
    }
    return names.get(letter.post.topic, gettext("Public post"))


def _title(step: Step) -> str:
    last = step.public[-1]
    kind = last.post.topic.rpartition("/")[2]
    if kind in _TITLES:
        return gettext(_TITLES[kind])
    if last.phase:
        return gettext("{phase} begins").format(phase=last.phase.title)
    return gettext("During {phase}").format(phase=last.post.phase.title)
