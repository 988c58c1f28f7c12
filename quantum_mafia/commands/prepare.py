from argparse import ArgumentParser, Namespace

from quantum_mafia.commands.database import migrate, set_up_django


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--secrets-only", action="store_true", help="don't touch the database")


def run(arguments: Namespace) -> None:
    set_up_django()  # reading the settings makes the secrets
    if not arguments.secrets_only:
        migrate()
