"""The real settings, with seeded games and a clock that a test can put forward.

No installed copy holds `tests`, so no real site can choose these.
"""

from datetime import timedelta

from django.apps import AppConfig
from django.utils import timezone

from quantum_mafia.settings import *  # noqa: F403
from quantum_mafia.settings import DATA_DIR, INSTALLED_APPS, PRODUCTION

_true_now = timezone.now


def _now():
    return _true_now() + timedelta(seconds=float((DATA_DIR / "seconds-ahead").read_text()))


timezone.now = _now  # before the models are imported, as their defaults keep the function


class Seeded(AppConfig):
    name = "tests"

    def ready(self):
        from games.jobs import estimates
        from games.notices.delivery.push import waiting
        from tests import chance

        chance.fix(1)
        # The create form asks for an estimate, which would keep a core busy behind each test.
        estimates._MOST_GAMES = 5
        estimates._FEWEST_GAMES = 5
        # A push goes when a test puts the clock forward, so no page races it.
        waiting.HEAD_START = timedelta(minutes=5)


INSTALLED_APPS.append("tests.browser.site_settings.Seeded")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ROOT_URLCONF = "tests.browser.site_urls"
SWEEP_SECONDS = 0.5 if PRODUCTION else 0.1
# A jump of the clock would pass for an outage, and the time given back would undo the jump.
OUTAGE_SECONDS = 0
