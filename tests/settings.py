"""The real settings, with their data in a temporary folder."""

import atexit
import os
import shutil
import tempfile

_DATA = tempfile.mkdtemp(prefix="quantum-mafia-tests-")
atexit.register(shutil.rmtree, _DATA, ignore_errors=True)
for _name in "DATABASE_URL REDIS_URL SITE_URL EMAIL_URL SECRET_KEY PORT LIMIT_SCALE".split():
    os.environ.pop(_name, None)
os.environ["QUANTUM_MAFIA_DATA"] = _DATA
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from quantum_mafia.settings import *  # noqa: E402, F403
from quantum_mafia.settings import DATABASES  # noqa: E402

if not os.environ.pop("DATABASE_URL"):
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
OUTAGE_SECONDS = 0  # no pulse is taken here, and a test that moves the clock means time to pass
# Each test client loads the middleware anew, and WhiteNoise would list every file for it.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Every page has the push key, which comes from this. A random one could spell what a test seeks.
SECRET_KEY = "the-same-in-every-run-" * 3
