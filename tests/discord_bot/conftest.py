import httpx
import pytest

from tests.browser.shared_site import Site
from tests.discord_bot.people import Room
from tests.discord_bot.running import Bot
from tests.discord_bot.stand_in import StandIn

NEW_TOKENS = """
from games.accounts.tokens import issue_token
from games.models import User
for number, purpose in enumerate(["play"] + ["bridge"] * 25):  # no test sees another's channels
    user = User.objects.create(username=f"robin{number}", name="Robin")
    print(issue_token(user, "Discord", purpose))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        made = running.run("shell", "--verbosity", "0", "--command", NEW_TOKENS, check=True)
        running.token_for_playing, *running.tokens = made.stdout.split()
        yield running
    assert running.errors == []


@pytest.fixture
def discord():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def idle_bot(site, discord, tmp_path):
    bot = Bot(discord, site.url, site.tokens.pop(), tmp_path / "bot.log")
    yield bot
    bot.kill()
    site.stop_timers()
    log = bot.log.read_text()
    print(log)
    assert not any(token in log for token in [*filter(None, bot.tokens.values()), "secret-"])
    assert "Traceback" not in log


@pytest.fixture
def bot(idle_bot, discord):
    """A test that expects a refusal or a ping takes it off the list."""
    idle_bot.start()
    yield idle_bot
    assert (discord.refusals, discord.pings) == ([], [])


@pytest.fixture
def room(site, discord, bot):
    headers = {"Authorization": f"Bearer {bot.tokens['QUANTUM_MAFIA_TOKEN']}"}
    with httpx.Client(base_url=f"{site.url}/api/v1", headers=headers, trust_env=False) as api:
        yield Room(discord, api)
