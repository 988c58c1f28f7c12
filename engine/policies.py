"""Ways to play a seat: the bots' two levels, and anyone's own for `simulate --bots`."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from pkgutil import resolve_name
from random import Random
from reprlib import repr as briefly
from typing import Any

from engine.contract import BotVote, Choice, Choices, SeatView, Turn
from engine.errors import RuleError
from engine.fields import Json
from engine.superposition import bots
from engine.superposition.claims.history import History, history_of, public_setup
from engine.superposition.claims.playback import MOST_PLAYERS
from engine.superposition.claims.story import Claim, check_claim, read_claim, write_claim
from engine.superposition.sharp import lies, tactics
from engine.superposition.sharp.reading import Reading, read
from engine.variants import variant_named
from engine.voting import NO_LYNCH, Count


class PolicyError(Exception):
    """A policy that can't be loaded, crashes or breaks a rule. The message is one line."""


@dataclass(frozen=True, kw_only=True)
class Sight(SeatView):
    """All that a policy is given. Its news is the seat's own and everyone's, oldest first."""

    variant: str
    size: int
    options: Json
    turn: Turn
    past_counts: Sequence[Count]  # as each day ended
    public_choices: Mapping[int, Choices]  # in this phase so far: the points of a night in Gods
    claims: Mapping[int, Claim] = field(default_factory=dict)  # each seat's latest
    past_claims: Sequence[Claim] = ()  # those that a later one replaced, oldest first

    @cached_property
    def history(self) -> History:
        """All that is public of a game of Superposition, to test claims against."""
        return history_of(public_setup(self.size, self.options, self.house_rules), self.news)

    @property
    def every_claim(self) -> list[Claim]:
        return [*self.past_claims, *self.claims.values()]


def can_test_claims(variant: str, size: int) -> bool:
    return variant_named(variant).has_claims and size <= max(MOST_PLAYERS)


class Policy:
    """Plays as the practice bots do. Each seat has a new instance for each game."""

    def choose(self, view: Sight, form: Sequence[Choice], rng: Random) -> Mapping[str, int | None]:
        """A seat for each question's key. A question that is left out is left blank."""
        return variant_named(view.variant).bot_choices(view, form, {}, rng)

    def vote(self, view: Sight, count: Count, rng: Random) -> int | None:
        """The vote that is to stand: a living seat, NO_LYNCH, or None for no vote."""
        vote = self.reasoned_vote(view, count, True, rng)
        return vote.candidate if vote else count.votes.get(view.seat)

    def reasoned_vote(
        self, view: Sight, count: Count, pressed: bool, rng: Random
    ) -> BotVote | None:
        """A new vote, or None to stay. When `pressed`, the table needs a decision."""
        return variant_named(view.variant).bot_vote(view, count, pressed, rng)

    def claim(self, view: Sight, truth: Claim, rng: Random) -> Claim | None:
        """What to say of the seat's nights in Superposition, or None to say nothing."""
        return bots.claim(view, view.history, truth)


class Sharp(Policy):
    """Reads the claims in Superposition, and plays Gods as the practice bots do."""

    # A day's votes all use one reading, until somebody claims or goes out.
    _last: tuple[object, Reading | None] = (None, None)

    def choose(self, view: Sight, form: Sequence[Choice], rng: Random) -> Mapping[str, int | None]:
        if reading := self._reading(view):
            return tactics.choose(view, reading, form, rng)
        return super().choose(view, form, rng)

    def reasoned_vote(
        self, view: Sight, count: Count, pressed: bool, rng: Random
    ) -> BotVote | None:
        if reading := self._reading(view):
            return tactics.vote(view, reading, count, pressed, rng)
        return super().reasoned_vote(view, count, pressed, rng)

    def claim(self, view: Sight, truth: Claim, rng: Random) -> Claim | None:
        return lies.claim(view, view.history, view.every_claim, truth)

    def _reading(self, view: Sight) -> Reading | None:
        if not can_test_claims(view.variant, view.size):
            return None
        heard = (view.seat, tuple(view.people), tuple(view.news), view.every_claim)
        if heard != self._last[0]:
            self._last = heard, read(view, view.history, view.every_claim)
        return self._last[1]


LEVELS: Mapping[str, type[Policy]] = {"steady": Policy, "sharp": Sharp}


def policy_named(name: str) -> type[Policy]:
    module, _, class_name = name.partition(":")
    if not all(part.isidentifier() for part in (*module.split("."), class_name)):
        raise PolicyError(f"a policy is named as module:Class, such as mine:Bold, not {name!r}")
    try:
        found = getattr(resolve_name(f"{module}:"), class_name, None)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            problem = f"there is no module {module!r} in this folder, or installed"
        else:
            problem = f"importing {module} raised {_described(error, module)}"
        raise PolicyError(problem) from error
    if not isinstance(found, type):
        raise PolicyError(f"the module {module} has no class {class_name!r}")
    for method in ("choose", "vote"):
        if not callable(getattr(found, method, None)):
            raise PolicyError(
                f"{name} has no method {method!r}: add it, or subclass engine.policies.Policy"
            )
    return found


class SeatedPolicy:
    """A policy in one seat of one game, held to the rules that the site holds a player to."""

    def __init__(self, name: str, rng: Random) -> None:
        self.name = name
        self.rng = rng
        policy_class = policy_named(name)
        self.module = policy_class.__module__
        with self._blamed(f"{name}()"):
            self.policy = policy_class()

    def choose(self, view: Sight, form: Sequence[Choice]) -> Choices:
        with self._blamed(self._call("choose", view)):
            answers: object = self.policy.choose(view, deepcopy(form), self.rng)
        try:
            choices = _offered(form, answers)
            variant_named(view.variant).check_choices(form, choices, final=True)
        except RuleError as error:
            raise PolicyError(f"{self._call('choose', view)} broke a rule: {error}") from None
        return choices

    def vote(self, view: Sight, count: Count) -> int | None:
        with self._blamed(self._call("vote", view)):
            candidate = self.policy.vote(view, count, self.rng)
        if candidate is None:
            return None
        if not _is_among(candidate, (*count.living, NO_LYNCH)):
            raise PolicyError(
                f"{self._call('vote', view)} broke a rule: a vote is one of"
                f" {list(count.living)}, NO_LYNCH or None, not {briefly(candidate)}"
            )
        return int(candidate)

    def claim(self, view: Sight, truth: Claim, history: History) -> Claim | None:
        if not hasattr(self.policy, "claim"):
            return None
        with self._blamed(self._call("claim", view)):
            claim: object = self.policy.claim(view, truth, self.rng)
            if claim is None:
                return None
            if isinstance(claim, Claim) and claim.seat == view.seat:
                posted = read_claim(view.seat, write_claim(claim))
                check_claim(history, posted)
                return posted
        raise PolicyError(
            f"{self._call('claim', view)} broke a rule: a claim is a Claim for its own seat,"
            f" or None, not {briefly(claim)}"
        )

    def _call(self, method: str, view: Sight) -> str:
        return f"{self.name}.{method} (seat {view.seat}, {view.turn.title})"

    @contextmanager
    def _blamed(self, call: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise PolicyError(f"{call} raised {_described(error, self.module)}") from error


def _offered(form: Sequence[Choice], answers: object) -> dict[str, int]:
    if not isinstance(answers, Mapping):
        raise RuleError(f"the answer is a dict of a seat for each key, not {briefly(answers)}")
    options = {choice["key"]: choice["options"] for choice in form}
    for key, seat in answers.items():
        if key not in options:
            raise RuleError(f"the form asks for {list(options)}, not {briefly(key)}")
        if seat is not None and not _is_among(seat, options[key]):
            raise RuleError(f"{key!r} takes one of {options[key]}, not {briefly(seat)}")
    return {key: int(seat) for key, seat in answers.items() if seat is not None}


def _is_among(answer: Any, seats: Sequence[int]) -> bool:
    """NumPy's integers count. True and 1.0 don't, though they equal 1."""
    return not isinstance(answer, bool) and isinstance(answer, Integral) and answer in seats


def _described(error: BaseException, module: str) -> str:
    """The error, with the last line of the policy's own module that led to it."""
    places = [
        f", at line {line} of {frame.f_code.co_filename}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
    ]
    words = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return words + (places[-1] if places else "")
