import sys
from argparse import ArgumentParser, Namespace

from quantum_mafia.backup_files import STANDARD_STREAM
from quantum_mafia.commands.database import set_up_django


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", help="it will hold every secret. - is standard output"
    )


def run(arguments: Namespace) -> None:
    set_up_django()
    from quantum_mafia import backups

    rows = backups.back_up(arguments.file)
    if arguments.file == STANDARD_STREAM:
        print(f"Wrote {rows:,} rows.", file=sys.stderr)
    else:
        print(f"Wrote {rows:,} rows to {arguments.file}.")
