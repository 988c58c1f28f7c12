"""Timers, and the list of targets that a run met or missed."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def processor_seconds(work: Callable[[], object]) -> float:
    """For work in this process alone. Other load on the machine hardly changes it."""
    start = time.process_time()
    work()
    return time.process_time() - start


def medians(*trials: Callable[[], float], rounds: int) -> list[float]:
    """Take turns, so that a noisy moment falls on every trial alike."""
    runs = [[trial() for trial in trials] for _ in range(rounds)]
    return [median(times) for times in zip(*runs, strict=True)]


def median_ratio(over: Callable[[], float], under: Callable[[], float], rounds: int) -> float:
    """Each is set against its neighbour in time, as a core's speed can halve within a second."""
    return median(over() / under() for _ in range(rounds))


def ms(duration: float) -> str:
    return f"{duration * 1000:,.2f} ms"


@dataclass
class Targets:
    missed: list[str] = field(default_factory=list)

    def check(self, met: bool, claim: str) -> None:
        print(f"  {'met   ' if met else 'MISSED'} {claim}")
        if not met:
            self.missed.append(claim)
