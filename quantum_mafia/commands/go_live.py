from argparse import ArgumentParser, Namespace

from quantum_mafia.commands.database import migrate


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Stop every other copy of the site first. This one's servers can keep running."


def run(arguments: Namespace) -> None:
    migrate()
    from games.jobs import outages
    from games.reads.hold import is_held

    if not is_held():
        print("This site is live already.")
        return
    outages.end_the_hold()
    print("This site is live. Its games go on with the time that they had left.")


def say_if_held() -> None:
    from games.reads import hold

    if not hold.is_held():
        return
    if hold.has_moved():
        print("This site has moved to PostgreSQL. Set DATABASE_URL to serve it from there.")
    print(
        "This copy is held: no clock runs, and no mail, push or Discord post goes out.",
        "If it is the live site, stop any other copy and run `quantum-mafia go-live`.",
        sep="\n",
        flush=True,
    )
