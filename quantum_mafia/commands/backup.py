from argparse import ArgumentParser, Namespace
from pathlib import Path

from quantum_mafia import backups
from quantum_mafia.commands.database import set_up_django


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="it will hold every secret")


def run(arguments: Namespace) -> None:
    set_up_django()
    print(f"Wrote {backups.back_up(arguments.file):,} rows to {arguments.file}.")
