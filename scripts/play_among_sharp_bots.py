"""What one person can expect at a table of Sharp bots, if they play as a steady bot does."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.contract import Choices, Preset
from engine.policies import Sight
from engine.simulation import Experiment, GameWithPolicy, Tally, wilson
from engine.variants import variant_named
from engine.voting import NO_LYNCH

PLAYERS = 8
PARTY_RULES = dict.fromkeys(("first_night_kills", "lynch_proves_alive", "last_two_draw_lots"), True)
BOTS = {"sharp": "engine.policies:Sharp", "steady": "engine.policies:Policy"}


class LonePerson(GameWithPolicy):
    def __init__(self, experiment: Experiment, number: int) -> None:
        self.person = number % PLAYERS
        self.days: list[tuple[list[int], int | None]] = []  # who was in, and who was voted out
        super().__init__(experiment, number)

    def first_rivals_in(self, number: int) -> Sequence[int]:
        return [seat for seat in self.seats if seat != self.person]

    def sight(self, seat: int, public_choices: Mapping[int, Choices]) -> Sight:
        sight = super().sight(seat, public_choices)
        return replace(sight, people=(self.person,) if self.person in sight.living else ())

    def day(self) -> Any:
        living = self.variant.living(self.state)
        move = super().day()
        chosen = self.past_counts[-1].chosen_at_deadline
        self.days.append((living, None if chosen == NO_LYNCH else chosen))
        return move

    def play(self, tally: Tally) -> None:
        super().play(tally)
        voted_out = [chosen for _, chosen in self.days]
        empty = [living for living, chosen in self.days if chosen is None and len(living) == 2]
        tally.sums.update(
            standoffs=bool(empty),
            out_on_day_2=self.person in voted_out[1:2],
            empty_days=voted_out.count(None),
            days_in=sum(self.person in living for living, _ in self.days),
        )


def report(tally: Tally) -> None:
    sums = tally.sums
    shares = {
        "The town wins": tally.wins["town"],
        "Two players are left, and vote nobody out": sums["standoffs"],
        "The person wins": sums["practice_wins"],
        "The person is voted out on Day 2": sums["out_on_day_2"],
    }
    for label, hits in shares.items():
        share, low, high = wilson(hits, tally.games)
        print(f"{label}: {share:.1%} ({low:.1%} to {high:.1%})")
    print(f"A bot wins: {sums['policy_wins'] / sums['policy_seats']:.1%}")
    print(f"Days: {sums['days'] / tally.games:.1f}")
    print(f"Days with nobody voted out: {sums['empty_days'] / tally.games:.1f}")
    print(f"Days with the person still in: {sums['days_in'] / tally.games:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--party", action="store_true", help="a party's rules and roles")
    parser.add_argument("--bots", choices=BOTS, default="sharp")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seed", default="docs")
    arguments = parser.parse_args()
    variant = variant_named("superposition")
    options = variant.classic.options | {"mafia": 2, "doctor": arguments.party}
    rules = PARTY_RULES | {"scoreboard": "named"} if arguments.party else {}
    preset = Preset(PLAYERS, options, rules)
    experiment = Experiment(variant.key, preset, BOTS[arguments.bots], arguments.seed)
    tally = Tally()
    for number in range(arguments.games):
        LonePerson(experiment, number).play(tally)
    report(tally)


if __name__ == "__main__":
    main()
