"""A mod's desk, late in the largest game."""

from benchmarks.site import set_up_site
from benchmarks.timing import Targets


def run(targets: Targets) -> None:
    set_up_site()
    from benchmarks.desk.copying import report

    report(targets)
