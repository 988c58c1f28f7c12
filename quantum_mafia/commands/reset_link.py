from argparse import ArgumentParser, Namespace

from quantum_mafia.cli import Failure
from quantum_mafia.commands.database import migrate


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("account", help="its username, or its email address")
    parser.epilog = "The link works once, within 3 days. Whoever has it can take the account."


def run(arguments: Namespace) -> None:
    migrate()
    from games.accounts.resets import reset_link
    from games.models import User

    typed = arguments.account.strip()
    named = User.called(typed)
    found = [named] if named else list(User.objects.filter(email__iexact=typed).exclude(email=""))
    if len(found) > 1:
        names = ", ".join(user.username for user in found)
        raise Failure(f"several accounts have that address. Give one of their usernames: {names}")
    if not found or found[0].is_guest:
        raise Failure(f"no account has the username or address {typed!r}. A guest has no password")
    if not found[0].is_active:
        raise Failure(f"{found[0].username} is banned or deleted, and can't sign in")
    print(reset_link(found[0]))
