"""Bots playing whole games with no server, to measure a set-up's balance."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from math import sqrt
from random import Random
from typing import Any, Literal

from engine.contract import OUT, Choice, Choices, News, Preset, SeatView
from engine.policies import PolicyError, SeatedPolicy, Sight, can_test_claims
from engine.records import header
from engine.superposition import bots
from engine.superposition.claims.history import history_of, public_setup
from engine.superposition.claims.story import Claim
from engine.superposition.claims.truth import choices_news, true_claim
from engine.variants import AnyVariant, variant_named
from engine.voting import Count

Bots = Literal["random", "practice", "mixed"]
"""A mixed table seats practice bots and random ones by turns."""
BOTH_KINDS: tuple[Bots, ...] = ("random", "practice")

MAX_DAYS = 500  # only a table that never lynches gets here
UNFINISHED = "unfinished"
_VOTING_ROUNDS = 8
_Z_95 = 1.959964


@dataclass(frozen=True)
class Experiment:
    variant: str
    preset: Preset
    bots: str  # one of Bots, or a policy's module:Class
    seed: str

    @property
    def has_policy(self) -> bool:
        return ":" in self.bots

    @property
    def rivals(self) -> tuple[str, str] | None:
        """The two kinds of seat that are compared, if the table has two."""
        if self.has_policy:
            return "policy", "practice"
        return ("practice", "random") if self.bots == "mixed" else None


@dataclass
class Tally:
    """Sums of whole numbers, so that the order in which games are added can't matter."""

    wins: Counter[str] = field(default_factory=Counter)
    sums: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.wins.total()

    def add(self, other: "Tally") -> None:
        self.wins.update(other.wins)
        self.sums.update(other.sums)

    def share(self, result: str) -> tuple[float, float, float]:
        return wilson(self.wins[result], self.games)

    def mean(self, name: str) -> tuple[float, float]:
        """The mean of a measure that has its squares summed too, and its 95% margin."""
        mean = self.sums[name] / self.games
        variance = max(self.sums[f"{name}²"] / self.games - mean**2, 0)
        return mean, _Z_95 * sqrt(variance / max(self.games - 1, 1))

    def measure(self, name: str, value: int) -> None:
        self.sums.update({name: value, f"{name}²": value**2})


def wilson(hits: int, trials: int) -> tuple[float, float, float]:
    """A share, and the ends of its 95% Wilson interval."""
    z2 = _Z_95**2
    centre = (hits + z2 / 2) / (trials + z2)
    margin = _Z_95 * sqrt(hits * (trials - hits) / trials + z2 / 4) / (trials + z2)
    return hits / trials, max(centre - margin, 0), min(centre + margin, 1)


def play_games(experiment: Experiment, numbers: Iterable[int]) -> Tally:
    """Each game has a seed of its own, so any split of the numbers gives the same total."""
    tally = Tally()
    kind = GameWithPolicy if experiment.has_policy else _Game
    for number in numbers:
        try:
            kind(experiment, number).play(tally)
        except PolicyError as error:
            where = f"in game {number + 1} of the seed {experiment.seed}"
            raise PolicyError(f"{where}, {error}") from error
    return tally


class _Game:
    def __init__(self, experiment: Experiment, number: int) -> None:
        seed = _hashed(experiment.seed, number)
        self.variant: AnyVariant = variant_named(experiment.variant)
        self.rng = Random(seed)
        self.bots = experiment.bots
        self.rivals = experiment.rivals
        self.house_rules = experiment.preset.house_rules
        seats = range(experiment.preset.size)
        self.seats = seats
        start = header(self.variant, experiment.preset, [str(seat) for seat in seats], seed)
        self.state = self.variant.open(start)
        self.first_rivals = self.first_rivals_in(number)
        informed = {"random": (), "mixed": self.first_rivals}.get(self.bots, seats)
        self.notebooks: dict[int, list[News]] = {seat: [] for seat in informed}
        if self.notebooks:
            self.hear(self.variant.welcome(self.state))

    def first_rivals_in(self, number: int) -> Sequence[int]:
        return self.seats[number % 2 :: 2]

    def play(self, tally: Tally) -> None:
        variant = self.variant
        days = 0
        oddities = set()
        while (ending := variant.ending(self.state)) is None and days < MAX_DAYS:
            is_day = variant.turn(self.state).kind == "day"
            days += is_day
            outcome = variant.apply(self.state, self.day() if is_day else self.forms())
            oddities |= variant.oddities(outcome.move)
            if self.notebooks:
                self.hear(variant.news(self.state, outcome))
            self.state = outcome.state
        tally.wins[ending.result if ending else UNFINISHED] += 1
        tally.sums.update(oddities)
        tally.measure("days", days)
        if self.rivals:
            self.compare(self.rivals, ending.winners if ending else frozenset(), tally)

    def compare(self, rivals: tuple[str, str], winners: frozenset[int], tally: Tally) -> None:
        first = set(self.first_rivals)
        millionths = []
        for kind, seats in zip(rivals, (first, set(self.seats) - first), strict=True):
            won = len(winners & seats)
            tally.sums.update({f"{kind}_seats": len(seats), f"{kind}_wins": won})
            millionths.append(won * 10**6 // len(seats))
        # Per game, as seats at one table don't win independently.
        tally.measure("lead", millionths[0] - millionths[1])

    def hear(self, news: Iterable[News]) -> None:
        for item in news:
            if isinstance(item.audience, int) and item.audience in self.notebooks:
                self.notebooks[item.audience].append(item)

    def view(self, seat: int) -> SeatView:
        """A bot that has been told nothing, and is warned of nothing, chooses evenly."""
        return SeatView(seat, self.variant.living(self.state), self.notebooks.get(seat, ()))

    def forms(self) -> Any:
        choices = {seat: self.choose(seat) for seat in self.variant.living(self.state)}
        return self.variant.form_move(self.state, choices)

    def choose(self, seat: int) -> Choices:
        form: list[Choice] = self.variant.form(self.state, seat)
        if seat not in self.notebooks:
            for choice in form:
                choice["warnings"] = {}
        return self.variant.bot_choices(self.view(seat), form, {}, self.rng)

    def day(self) -> Any:
        variant = self.variant
        living = self.variant.living(self.state)
        if self.bots == "random":
            chosen = self.rng.choice(living)
            return variant.day_move(self.state, chosen, dict.fromkeys(living, chosen))
        count = self.voting(living)
        return variant.day_move(self.state, count.chosen_at_deadline, count.votes)

    def voting(self, living: list[int]) -> Count:
        count = Count.of((), living, self.variant.thresholds(len(living), self.house_rules))
        for _ in range(_VOTING_ROUNDS):
            before = count
            for seat in self.rng.sample(living, len(living)):
                if count.hammered is None:
                    count = self.vote(seat, count)
            if count is before:
                break
        return count

    def vote(self, seat: int, count: Count) -> Count:
        vote = self.variant.bot_vote(self.view(seat), count, True, self.rng)
        return count.after(seat, vote.candidate) if vote else count


class GameWithPolicy(_Game):
    """Every other seat is a policy's. It gets copies, which lead to nothing else of the game."""

    def __init__(self, experiment: Experiment, number: int) -> None:
        self.preset = experiment.preset
        self.heard: dict[int, list[News]] = {seat: [] for seat in range(self.preset.size)}
        self.public_news: list[News] = []
        self.flipped: dict[int, str] = {}
        self.past_counts: list[Count] = []
        self.claims_heard: dict[int, list[Claim]] = {seat: [] for seat in self.heard}
        self.secret = _hashed(experiment.seed, number, "claims").hex()
        super().__init__(experiment, number)
        # The table's generator starts from the game's seed, so a policy has one of its own.
        self.policies = {
            seat: SeatedPolicy(experiment.bots, Random(_hashed(experiment.seed, number, seat)))
            for seat in self.first_rivals
        }

    def hear(self, news: Iterable[News]) -> None:
        items = list(news)
        super().hear(items)
        self.public_news += [item for item in items if item.audience == "everyone"]
        for item in items:
            titled = replace(item, data=self.variant.with_titles(item.data))
            for seat in self.first_rivals:
                if item.audience in (seat, "everyone"):
                    self.heard[seat].append(deepcopy(titled))
            if isinstance(item.audience, int) and (out := OUT.read(item)):
                self.flipped[item.audience] = out["role_key"]

    def sight(self, seat: int, public_choices: Mapping[int, Choices]) -> Sight:
        defaults = {rule.key: rule.default for rule in self.variant.house_rules}
        heard = self.claims_heard[seat]
        latest = {claim.seat: claim for claim in heard}
        return Sight(
            seat,
            living=tuple(self.variant.living(self.state)),
            news=tuple(self.heard[seat]),
            flipped=dict(self.flipped),
            house_rules=defaults | self.house_rules,
            variant=self.variant.key,
            size=self.preset.size,
            options=dict(self.preset.options),
            turn=self.variant.turn(self.state),
            past_counts=tuple(self.past_counts),
            public_choices={other: dict(made) for other, made in public_choices.items()},
            claims=latest,
            past_claims=tuple(claim for claim in heard if claim is not latest[claim.seat]),
        )

    def forms(self) -> Any:
        living = self.variant.living(self.state)
        are_public = self.variant.turn(self.state).choices_public
        choices: dict[int, Choices] = {}
        # In a drawn order, as whoever points late knows more.
        for seat in self.rng.sample(living, len(living)):
            if seat not in self.policies:
                choices[seat] = self.choose(seat)
            elif form := self.variant.form(self.state, seat):
                view = self.sight(seat, choices if are_public else {})
                choices[seat] = self.policies[seat].choose(view, form)
        if self.variant.has_claims:
            self.hear(choices_news(seat, made) for seat, made in choices.items())
        return self.variant.form_move(self.state, dict(sorted(choices.items())))

    def day(self) -> Any:
        if can_test_claims(self.variant.key, self.preset.size):
            self.claiming()
        return super().day()

    def claiming(self) -> None:
        """Everyone claims once, before the votes. It takes nothing from the table's generator."""
        setup = public_setup(self.preset.size, self.preset.options, self.house_rules)
        history = history_of(setup, self.public_news)
        for seat in self.variant.living(self.state):
            view = self.view(seat)
            truth = true_claim(history, view, _hashed(self.secret, seat).hex())
            if seat in self.policies:
                claim = self.policies[seat].claim(self.sight(seat, {}), truth, history)
            else:
                claim = bots.claim(view, history, truth)
            if claim:
                for listener in self.policies:
                    self.claims_heard[listener].append(replace(claim, answers=dict(claim.answers)))

    def voting(self, living: list[int]) -> Count:
        self.past_counts.append(super().voting(living))
        return self.past_counts[-1]

    def vote(self, seat: int, count: Count) -> Count:
        if seat not in self.policies:
            return super().vote(seat, count)
        return count.after(seat, self.policies[seat].vote(self.sight(seat, {}), count))


def _hashed(*parts: object) -> bytes:
    return hashlib.sha256(":".join(map(str, parts)).encode()).digest()
