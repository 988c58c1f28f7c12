"""The balance lab: games a second, on one core and on two, and its memory."""

import os
import subprocess
import sys
from functools import partial

from benchmarks.cohorts import VARIANT
from benchmarks.timing import Targets, medians, seconds
from engine.simulation import Experiment
from quantum_mafia.commands.simulate import simulate

GAMES = 1000
_CLASSIC = Experiment(VARIANT.key, VARIANT.classic, "random", "bench")
_PEAK = """
import resource, sys
from benchmarks.lab import _CLASSIC, simulate
simulate(_CLASSIC, int(sys.argv[1]), 2)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(targets: Targets) -> None:
    one, two = medians(
        *(partial(seconds, partial(simulate, _CLASSIC, GAMES, jobs)) for jobs in (1, 2)), rounds=3
    )
    print(f"Classic games a second: {GAMES / one:.0f} on one core, {GAMES / two:.0f} on two.")
    if (os.cpu_count() or 1) > 1:
        targets.check(one / two >= 1.7, f"two cores give at least 1.7 times one: {one / two:.2f}")
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", _PEAK, str(games)]))
        for games in (1000, 10_000)
    )
    targets.check(many < 1.1 * few, f"10 times the games take the same memory: {many / few:.2f}")
