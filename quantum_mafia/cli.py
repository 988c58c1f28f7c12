"""The `quantum-mafia` command. What isn't listed here goes to Django's own commands."""

import argparse
import gc
import os
import sys
from importlib import import_module
from importlib.metadata import version

COMMANDS = {
    "serve": "migrate the database, then serve the site",
    "demo": "add a game in which you can try every seat",
    "replay": "replay game records",
    "verify": "check that a record's draws are the ones that its seed gives",
    "check-claims": "check whether everyone's claims fit a game's scoreboards",
    "simulate": "have bots play many games, and report the balance",
    "discord": "run a bot with which people play in Discord",
    "create-admin": "create an account that can use /admin/ and /status/",
    "reset-link": "print a link that resets an account's password",
    "worker": "run a Celery worker (production)",
    "beat": "run Celery beat (production)",
    "prepare": "migrate the database, and make any secrets that are missing",
    "backup": "write the whole site to one file",
    "restore": "load a backup into an empty database",
    "go-live": "say that a restored site is the live one, so that its games go on",
    "move-to-postgres": "copy the embedded site into an empty PostgreSQL database",
}


class Failure(Exception):
    """Ends a command with one line on standard error."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def main() -> None:
    gc.set_threshold(20_000)  # or collecting takes a quarter of the time to import and migrate
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quantum_mafia.settings")
    try:
        sys.exit(_run(sys.argv[1:]))
    except Failure as failure:
        print(f"quantum-mafia: {failure}", file=sys.stderr)
        sys.exit(failure.status)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Keep the final flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> int:
    name = arguments[0] if arguments else "--help"
    if name in COMMANDS:
        # Imported late, so that `replay` never loads Django.
        command = import_module(f"quantum_mafia.commands.{name.replace('-', '_')}")
        parser = argparse.ArgumentParser(f"quantum-mafia {name}", description=COMMANDS[name])
        command.add_arguments(parser)
        return int(command.run(parser.parse_args(arguments[1:])) or 0)
    if name in ("-h", "--help"):
        print("usage: quantum-mafia COMMAND [--help]\n")
        for known, purpose in COMMANDS.items():
            print(f"  {known:<18}{purpose}")
        print(f"  {'help':<18}list Django's commands, which work here too")
    elif name == "--version":
        print(version("quantum-mafia"))
    else:
        from django.core.management import execute_from_command_line

        execute_from_command_line(["quantum-mafia", *arguments])
    return 0
