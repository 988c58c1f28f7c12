"""What 100,000 players would need, by arithmetic from one run."""

import math

from games.paces import LIVE

PLAYERS = 100_000
SECONDS_BETWEEN_POSTS = 48  # for each player of a live game
SECONDS_BETWEEN_DAWNS = (LIVE.day + LIVE.twilight + LIVE.night).total_seconds()
_BUSY = 0.5  # of each core, which leaves room for bursts
_FORUM_RATE = PLAYERS * 20 / 86_400 * 4  # 20 posts a day each, at a peak of 4 times the mean
_FORUM_CONNECTED = PLAYERS // 10


def print_cores(seconds_each: float) -> None:
    per_core = _BUSY / seconds_each
    print(
        f"  For {PLAYERS:,} players, with dusks and dawns, at {per_core:.1f} a second for a core:"
    )
    for kind, rate in (("Forum", _FORUM_RATE), ("Live", PLAYERS / SECONDS_BETWEEN_POSTS)):
        print(f"    {kind} games: {rate:,.0f} a second, {math.ceil(rate / per_core)} cores")


def print_memory(socket_bytes: float, process_bytes: float) -> None:
    print(f"  A web process holds {process_bytes / 1e6:.0f} MB, apart from its sockets.")
    print(f"  The sockets of {PLAYERS:,} players:")
    for kind, connected in (("Forum", _FORUM_CONNECTED), ("Live", PLAYERS)):
        print(f"    {kind} games: {connected:,} open, {connected * socket_bytes / 1e9:.2f} GB")
