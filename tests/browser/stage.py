"""A seeded site with one game in a chosen phase, for looking at its pages.

    python -m tests.browser.stage --variant gods --players 30 --phase night

It prints a sign-in link for each person, and serves until Ctrl+C. Its data is thrown away.
"""

import argparse
import os
import signal
import sys
import tempfile
from contextlib import suppress

import django
from django.test.utils import setup_test_environment
from django.utils import timezone

from engine.variants import VARIANTS
from tests.browser.shared_site import Site
from tests.records import NAMES

PHASES = ("lobby", "welcome", "opening", "day", "twilight", "night", "finished")
MORE_NAMES = "Max Nia Oz Pia Quin Rae Sol Tam Uma Vic Wen Xia Yul Zoe Abe Bea Cam Dov".split()
LONG_ENDINGS = ("", "_the_Unpronounceable_1987", " Featherstonehaugh-Smythe")


def play_up_to(phase, party, clock):
    """Each step leads to the phase of its name."""

    def welcome():
        party.host.do("start")

    def opening():
        if party.loaded.in_lesson:
            party.host.do("skip-lesson")
        for person in party.people:
            person.do("confirm")

    def day():
        party.finish_forms()
        first, second, *_, last = party.living
        first.post(f"Good morning. {last.name} is very quiet. **vote: {last.name}**")
        second.post(f'[quote="{first.name}"]Good morning.[/quote] Why so sure, @{first.name}?')

    def twilight():
        first, *others = party.living
        first.post("**unvote**")
        party.wagon(others[-1].name)

    def night():
        clock.wait(seconds=party.game.twilight_length.total_seconds())

    def finished():
        party.play_to_the_end(clock)

    steps = (welcome, opening, day, twilight, night, finished)
    for step in steps[: PHASES.index(phase)]:
        step()


def create_game(site, variant, players, phase, names, is_party=False):
    """Plays it in this process, on the site's database. Returns everyone's link by name."""
    site.migrate()  # first, as the settings would make an empty database
    os.environ.update(site.environment)
    django.setup()
    setup_test_environment()
    from tests.playing import Clock, Party

    with Clock() as clock:
        start = timezone.now()
        party = Party(
            players,
            mod=not is_party,
            party=is_party,
            names=names,
            variant=variant,
            mafia=max(1, min(3, players // 5)),
        )
        play_up_to(phase, party, clock)
        site.skip((timezone.now() - start).total_seconds())
    people = filter(None, [party.mod, *party.people])
    return {person.name: site.url + person.user.sign_in_path(party.url) for person in people}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--variant", choices=list(VARIANTS), default="superposition")
    parser.add_argument("--players", type=int, default=12)
    parser.add_argument(
        "--phase", choices=PHASES, default="day", help="opening is Night 0, or Appointing in Gods"
    )
    parser.add_argument("--long-names", action="store_true")
    parser.add_argument("--party", action="store_true", help="it has no mod, and no twilight")
    arguments = parser.parse_args()
    names = NAMES + MORE_NAMES
    if arguments.long_names:
        names = [name + LONG_ENDINGS[n % len(LONG_ENDINGS)] for n, name in enumerate(names)]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        links = create_game(
            site, arguments.variant, arguments.players, arguments.phase, names, arguments.party
        )
        with site, suppress(KeyboardInterrupt):
            for name, link in links.items():
                print(name, link)
            print("The first is the host. Ctrl+C stops the site.", flush=True)
            signal.pause()


if __name__ == "__main__":
    main()
