"""The outbox of a game that the mod runs: every message to send, as plain data."""

from functools import cached_property
from typing import TypedDict

from games.delivery.letters import public_blocks
from games.delivery.paste import FORMATS, parts_of
from games.desk.delivery import private_blocks
from games.desk.reads.steps import Step, steps_of
from games.reads.letters import Letter
from games.reads.loaded import LoadedGame

# Older steps with unsent messages are listed, and worded only on their own page.
MOST_STEPS_IN_FULL = 3
_TITLES = {
    "opening": "Welcome",
    "closing": "The end",
    "replacement": "A replacement",
    "modkill": "A modkill",
    "paused": "A pause",
    "resumed": "Play resumes",
    "deadline_moved": "A new deadline",
}


class ShownMessage(TypedDict):
    key: str
    seat: int | None  # None for a public post
    to: str
    is_sent: bool
    texts: dict[str, list[str]]  # for each format's key, the parts to send in turn


class ListedStep(TypedDict):
    number: int
    title: str
    total: int
    unsent: int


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
    def in_full(self) -> list[ShownStep]:
        return [self.step(step["number"]) for step in self._in_sight[:MOST_STEPS_IN_FULL]]

    @property
    def overdue(self) -> list[ListedStep]:
        return self._in_sight[MOST_STEPS_IN_FULL:]

    @property
    def done(self) -> list[ListedStep]:
        return [step for step in self.steps[1:] if not step["unsent"]]

    def has_step(self, number: int) -> bool:
        return number in self._steps

    def step(self, number: int) -> ShownStep:
        step = self._steps[number]
        in_order = sorted(step.letters, key=lambda letter: letter.seat is not None)
        return {**self._listed(step), "messages": [self._message(each) for each in in_order]}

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

    def _message(self, letter: Letter) -> ShownMessage:
        seat = letter.seat
        if seat is None:
            blocks = public_blocks(self._loaded, letter, self._site)
        else:
            blocks = private_blocks(self._loaded, letter, self._site)
        return {
            "key": letter.key,
            "seat": seat.number if seat else None,
            "to": seat.name if seat else _public_name(letter),
            "is_sent": letter.marks <= self._sent,
            "texts": {each.key: parts_of(blocks, each) for each in FORMATS},
        }


def _public_name(letter: Letter) -> str:
    if letter.post.is_opening:
        return "Opening post (edited)" if letter.post.data["edits"] else "Opening post"
    names = {"voting_ended": "Final vote count", "closing": "Closing post"}
    return names.get(letter.post.topic, "Public post")


def _title(step: Step) -> str:
    last = step.public[-1]
    kind = last.post.topic.rpartition("/")[2]
    if kind in _TITLES:
        return _TITLES[kind]
    return f"{last.phase.title} begins" if last.phase else f"During {last.post.phase.title}"
