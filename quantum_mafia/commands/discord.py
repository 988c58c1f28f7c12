import asyncio
import logging
import os
import re
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from quantum_mafia.cli import Failure
from quantum_mafia.discord_bot import words

SECONDS_BETWEEN_LOOKS = 2.0


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "It reads its tokens from DISCORD_TOKEN and QUANTUM_MAFIA_TOKEN."
    parser.add_argument(
        "--site", default="http://localhost:8000", help="the site's address (default: %(default)s)"
    )


def run(arguments: Namespace) -> None:
    if find_spec("discord") is None:
        raise Failure(words.NO_LIBRARY)
    discord_token = _token("DISCORD_TOKEN", words.NO_DISCORD_TOKEN)
    site_token = _token("QUANTUM_MAFIA_TOKEN", words.NO_SITE_TOKEN)
    address = arguments.site.strip().rstrip("/")
    if not re.fullmatch(r"https?://[^\s@?#]+", address):
        raise Failure(words.BAD_ADDRESS)

    from quantum_mafia.discord_bot import bot

    # Never lower: the library's debugging lines quote tokens and players' secrets.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    try:
        asyncio.run(bot.run(address, site_token, discord_token, SECONDS_BETWEEN_LOOKS))
    except bot.Stopped as stopped:
        raise Failure(str(stopped)) from None


def _token(variable: str, if_missing: str) -> str:
    """As it may be pasted: in quotes, or after the word that goes before it in a header."""
    pasted = os.environ.get(variable, "").strip().strip("\"'")
    found = re.fullmatch(r"(?:Bot |Bearer )?([!-~]+)", pasted)
    if found is None:
        raise Failure(if_missing)
    return found[1]
