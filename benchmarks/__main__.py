import sys

from benchmarks import cohorts, lab, peer, thread
from benchmarks.timing import Targets

if __name__ == "__main__":
    targets = Targets()
    for benchmark in (cohorts, peer, lab, thread):
        benchmark.run(targets)
        print()
    sys.exit(1 if targets.missed else 0)
