import argparse
import asyncio
import gc
import resource
import signal
import sys
import time

from benchmarks.timing import Targets
from ops.load import hall, party
from ops.load.nights import nights
from ops.load.overload import flood
from ops.load.sites import Site, embedded, full_stack
from ops.stack import Stack

SCENARIOS = {
    "cost": "what a vote, a point and dawn cost among 30 pages",
    "crowd": "thirty people vote at once in Gods",
    "flood": "twice the load that the embedded server can take, and its recovery",
    "steady": "live games with their dusks and dawns, and what 100,000 players would need",
    "saturation": "the highest rate that the full stack keeps up with, then twice that",
    "sockets": "thousands of open sockets, with nothing lost",
    "nights": "many nights end in the same second",
}
EMBEDDED = {"cost": party.costs, "crowd": party.crowd, "flood": flood}
SIZES = {  # by default, and with --long
    "games": (20, 100),
    "seconds": (20, 124),
    "sockets": (600, 5000),
    "nights": (30, 500),
}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m ops.load",
        epilog="\n".join(f"{name:12}{purpose}" for name, purpose in SCENARIOS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="default: all of them")
    parser.add_argument("--long", action="store_true", help="run at length, at the larger sizes")
    for size, (usual, long) in SIZES.items():
        parser.add_argument(f"--{size}", type=int, help=f"default: {usual}, or {long} with --long")
    is_long = parser.parse_args().long
    parser.set_defaults(
        **{size: long if is_long else usual for size, (usual, long) in SIZES.items()}
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {min(unknown)}. Choose from {', '.join(SCENARIOS)}")
    if min(arguments.games, arguments.nights, arguments.seconds) < 2:
        parser.error("--games, --nights and --seconds must be at least 2")
    if (
        "sockets" in (arguments.scenarios or SCENARIOS)
        and arguments.sockets <= 12 * arguments.games
    ):
        parser.error("--sockets must be more than the players, who are 12 to a game")
    return arguments


async def run(targets: Targets, arguments: argparse.Namespace) -> None:
    chosen = set(arguments.scenarios or SCENARIOS)
    if on_a_laptop := [run for name, run in EMBEDDED.items() if name in chosen]:
        with embedded() as site:
            for scenario in on_a_laptop:
                await scenario(targets, site)
    if chosen - set(EMBEDDED):
        with full_stack() as (site, stack):
            if chosen & {"steady", "saturation", "sockets"}:
                await run_many_games(targets, site, stack, chosen, arguments)
            if "nights" in chosen:
                nights(targets, site, stack, arguments.nights)


async def run_many_games(
    targets: Targets, site: Site, stack: Stack, chosen: set[str], sizes: argparse.Namespace
) -> None:
    """These share their games, as opening the pages takes longer than measuring."""
    async with hall.open_hall(site, stack, sizes.games, sizes.seconds) as opened:
        if "steady" in chosen:
            await hall.steady(targets, opened, sizes.seconds)
        if "saturation" in chosen:
            await hall.saturation(targets, opened)
        if "sockets" in chosen:
            await hall.sockets(targets, opened, sizes.sockets)


def main() -> int:
    arguments = read_arguments()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 20_000), most_files))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that the servers are stopped
    gc.set_threshold(100_000)  # a pause of the load would count as the site's latency
    began = time.time()
    targets = Targets()
    asyncio.run(run(targets, arguments))
    print(f"It took {time.time() - began:.0f} s.")
    return 1 if targets.missed else 0


if __name__ == "__main__":
    sys.exit(main())
