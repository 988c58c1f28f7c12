"""The real `quantum-mafia discord`, with the library pointed at a stand-in and nowhere else."""

import os
import sys
from pathlib import Path

import discord
import yarl

from quantum_mafia import cli
from quantum_mafia.commands import discord as command
from quantum_mafia.discord_bot import wording


def only_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        assert arguments[0] == "127.0.0.1", f"a test looked up {arguments[0]}"
    elif event == "socket.connect":
        assert arguments[1][0] == "127.0.0.1", f"a test called {arguments[1]}"


if __name__ == "__main__":
    sys.addaudithook(only_loopback)
    stand_in = f"127.0.0.1:{os.environ['STAND_IN_PORT']}"
    discord.http.Route.BASE = f"http://{stand_in}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{stand_in}/gateway")
    command.SECONDS_BETWEEN_LOOKS = 0.25
    if folder := os.environ.get("STAND_IN_CATALOGUES"):
        wording._FOLDER = Path(folder)
    cli.main()
