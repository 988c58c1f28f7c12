"""An embedded site with no server, in a folder that goes when the run ends."""

import atexit
import os
import shutil
import tempfile
from functools import cache

import django
from django.core.management import call_command


@cache
def set_up_site() -> None:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.update(QUANTUM_MAFIA_DATA=folder, DATABASE_URL="", REDIS_URL="", SITE_URL="")
    os.environ.update(DJANGO_SETTINGS_MODULE="quantum_mafia.settings", LIMIT_SCALE="100")
    django.setup()
    call_command("migrate", verbosity=0)
