"""Search for the most even set-up of Superposition at each size. docs/balance.md has the method.

python scripts/find_even_set_ups.py --effort 10 --jobs 2 > games/pages/even_set_ups.json
"""

import argparse
import json
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from math import ceil, sqrt

from engine.contract import Preset
from engine.fields import Json
from engine.simulation import BOTH_KINDS, Experiment, Tally, play_games
from engine.superposition.role_keys import COP, TOWN
from engine.superposition.roles.table import ROLES
from games.kinds import PARTY_RULES

SIZES = range(5, 17)
# Games by each kind of bot, at 11 players. Smaller tables are quicker, and get more.
ROUNDS = (12, 16, 32, 48)
FINAL = 160


class Candidate:
    def __init__(self, size: int, options: Json, rules: Json, seed: str) -> None:
        self.options = options
        preset = Preset(size, options, rules)
        self.experiments = [Experiment("superposition", preset, bots, seed) for bots in BOTH_KINDS]
        self.tallies = [Tally() for _ in BOTH_KINDS]

    def play(self, games: int) -> None:
        for experiment, tally in zip(self.experiments, self.tallies, strict=True):
            tally.add(play_games(experiment, range(tally.games, tally.games + games)))

    @property
    def town_shares(self) -> list[float]:
        return [tally.wins[TOWN] / tally.games for tally in self.tallies]

    @property
    def unevenness(self) -> float:
        return abs(sum(self.town_shares) / 2 - 0.5)


def set_ups(size: int, most_roles: int) -> list[Json]:
    """Each has the cop. One mafia more or fewer moves the odds further than any role does."""
    further = [role.option.key for key, role in ROLES.items() if key != COP]
    return [
        {"mafia": mafia, "cops": 1, **dict(zip(further, switches, strict=True))}
        for mafia in (size // 5, size // 5 + 1)
        for switches in product((False, True), repeat=len(further))
        if 1 <= mafia < size / 2 and sum(switches) <= min(most_roles, size - mafia - 1)
    ]


def most_even(size: int, seed: str, effort: float, rules: Json, most_roles: int) -> Json:
    scale = effort * 11 / size
    running = [
        Candidate(size, options, rules, f"{seed}:search") for options in set_ups(size, most_roles)
    ]
    for games in ROUNDS:
        if len(running) == 1:
            break
        for candidate in running:
            candidate.play(ceil(games * scale))
        running.sort(key=lambda candidate: candidate.unevenness)
        running = running[: ceil(len(running) / 2)]

    # The winner has been lucky as well as even, so its figures come from new games.
    winner = Candidate(size, running[0].options, rules, seed)
    games = ceil(FINAL * scale)
    winner.play(games)
    shares = winner.town_shares
    margin = 1.96 * sqrt(sum(share * (1 - share) / games for share in shares)) / 2
    return {
        "players": size,
        "options": winner.options,
        "games": games,
        "town": {bots: round(100 * s, 1) for bots, s in zip(BOTH_KINDS, shares, strict=True)},
        "margin": round(100 * margin, 1),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints the most even set-ups, as JSON.")
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES)
    parser.add_argument("--seed", default="docs")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the games played")
    parser.add_argument("--jobs", type=int, default=1, help="processes to search on")
    parser.add_argument("--party", action="store_true", help="with a party's house rules")
    parser.add_argument("--most-roles", type=int, default=len(ROLES), help="besides the cop")
    arguments = parser.parse_args()
    search = partial(
        most_even,
        seed=arguments.seed,
        effort=arguments.effort,
        rules=PARTY_RULES if arguments.party else {},
        most_roles=arguments.most_roles,
    )
    found = []
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for row in pool.map(search, arguments.sizes):
            print(json.dumps(row), file=sys.stderr)
            found.append(row)
    print(json.dumps(found, indent=2))


if __name__ == "__main__":
    main()
