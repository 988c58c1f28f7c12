"""The bot as a process of its own."""

import os
import subprocess
import sys

from tests.discord_bot.stand_in import TOKEN
from tests.servers import ROOT


class Bot:
    def __init__(self, discord, site_url, site_token, log):
        self.discord = discord
        self.site_url = site_url
        self.log = log
        self.tokens = {"DISCORD_TOKEN": TOKEN, "QUANTUM_MAFIA_TOKEN": site_token}
        self.process = None

    def launch(self):
        command = [sys.executable, "-m", "tests.discord_bot.launch", "discord"]
        environment = os.environ | self.tokens | {"STAND_IN_PORT": str(self.discord.port)}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, "--site", self.site_url],
                env=environment,
                cwd=ROOT,
                stdout=log,
                stderr=log,
            )
        return self.process

    def start(self):
        before = self.discord.sessions
        self.launch()
        self.discord.until(lambda: self.discord.sessions > before)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
