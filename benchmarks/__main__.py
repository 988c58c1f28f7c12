import sys

from benchmarks import claims, cohorts, dawn, desk, lab, locks, pastes, peer, roles, thread
from benchmarks.timing import Targets

if __name__ == "__main__":
    targets = Targets()
    for benchmark in (cohorts, peer, roles, claims, lab, locks, thread, dawn, desk, pastes):
        benchmark.run(targets)
        print()
    sys.exit(1 if targets.missed else 0)
