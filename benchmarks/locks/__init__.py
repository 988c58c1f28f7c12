"""How long each write route holds the embedded site's one lock, at its largest legal input."""

from benchmarks.site import set_up_site
from benchmarks.timing import Targets


def run(targets: Targets) -> None:
    set_up_site()
    from benchmarks.locks.report import report

    report(targets)
