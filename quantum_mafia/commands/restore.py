from argparse import ArgumentParser, Namespace

from quantum_mafia.commands.database import migrate, only_server, set_up_django
from quantum_mafia.commands.go_live import say_if_held


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")


def run(arguments: Namespace) -> None:
    set_up_django()
    from quantum_mafia import backups

    with only_server():
        migrate()
        print(backups.restore(arguments.file, hold=True))
    say_if_held()
