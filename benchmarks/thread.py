"""A long game against a short one, and the parser on long posts."""

import gc
from collections.abc import Callable
from functools import partial
from itertools import count

from benchmarks.site import set_up_site
from benchmarks.timing import Targets, median_ratio, medians, ms, processor_seconds, seconds
from games import markup

SHORT = 2_000
LONG = 20_000
_HEAVY = "[b]a[/b] *b* [i]c[/i] `d`\n" * 750  # nearly the longest that a post can be
_AWKWARD = (
    "[quote]",
    "**a ",
    "[b]vote: x[/b]",
    "vote: ",
    "[code]",
    "`",
    "[a](",
    "> a\n",
    "[b=",
    "@a ",
)


def _game_of(posts: int) -> dict[str, Callable[[], float]]:
    """One day of this many posts, of which one in ten is a vote."""
    from django.test import Client

    from games.accounts.demo import create_demo
    from games.actions.play.vote import record_vote
    from games.actions.update import updating

    game, _, players = create_demo("superposition")
    with updating(game.pk) as update:
        for n in range(posts):
            seat = update.seats[n % 12]
            post = update.add_post("player", seat=seat, text="I **really** doubt it. " * 10)
            if n % 10 == 0:
                record_vote(update, seat, (n // 60 + n) % 12, post)
        update.posts.clear()  # nobody is listening
    client = Client(HTTP_HOST="localhost")
    url = game.get_absolute_url()
    turns = count()
    client.get(players[0].sign_in_path())

    def page(path: str) -> None:
        assert client.get(url + path).status_code == 200

    def vote() -> None:
        assert (
            client.post(url + "vote", {"phase": 2, "candidate": next(turns) % 2}).status_code == 302
        )

    jobs = {"the game page": partial(page, ""), "an ISO": partial(page, "thread/?player=3")}
    return {name: partial(seconds, job) for name, job in (jobs | {"a vote": vote}).items()}


def _page_of_ten(text: str) -> Callable[[], float]:
    from django.test import Client

    from games.accounts.demo import create_demo
    from games.actions.update import updating

    game, _, players = create_demo("superposition")
    with updating(game.pk) as update:
        for n in range(10):
            update.add_post("player", seat=update.seats[n], text=f"{n} {text}")
    client = Client(HTTP_HOST="localhost")
    client.get(players[0].sign_in_path())

    def page() -> None:
        assert client.get(game.get_absolute_url()).status_code == 200

    return partial(processor_seconds, page)


def _parse(text: str) -> float:
    return seconds(lambda: (markup.render(text), markup.read_votes(text, ["Ada", "Bo"])))


def run(targets: Targets) -> None:
    print(f"A game of {SHORT:,} posts, and one of {LONG:,}, on SQLite.")
    set_up_site()
    short = _game_of(SHORT)
    long = _game_of(LONG)
    for name in short:
        few, many = medians(short[name], long[name], rounds=41)
        claim = f"{name} costs at most 1.5 times as much: {ms(few)}, then {ms(many)}"
        targets.check(many <= 1.5 * few, claim)
    light, heavy = medians(_page_of_ten("Hello."), _page_of_ten(_HEAVY), rounds=21)
    claim = f"ten heavy posts at most double a page's cost: {ms(light)}, then {ms(heavy)}"
    targets.check(heavy <= 2 * light, claim)

    gc.freeze()  # or a long parse also pays for a sweep of the games above
    growth = {}
    for piece in _AWKWARD:
        texts = [piece * (length // len(piece)) for length in (5_000, 20_000)]
        shorter, longer = (partial(_parse, text) for text in texts)
        growth[piece] = (median_ratio(longer, shorter, rounds=7), longer())
    worst, slowest = (max(pair[n] for pair in growth.values()) for n in (0, 1))
    claim = f"parsing 4 times the text costs under 6 times: {worst:.1f}, and {ms(slowest)} at most"
    targets.check(worst < 6, claim)
