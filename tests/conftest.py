import gc
from pathlib import Path

import pytest
from django.db import connection
from hypothesis import HealthCheck, settings

from tests import database, migrated

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    """To restore a release's backup, the database is migrated down and up again."""
    if not {"old_site", "second_site"}.isdisjoint(item.fixturenames):
        item.add_marker("slow")


def pytest_collection_finish():
    """What is imported stays for good, so the garbage collector needn't walk it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_setup(request, django_test_environment, django_db_blocker):
    """On SQLite, a copy of a migrated database takes the place of pytest-django's."""
    if connection.vendor == "sqlite":
        migrated.copy_to(Path(connection.settings_dict["NAME"]))
    else:
        request.getfixturevalue("django_db_setup")
    with django_db_blocker.unblock():
        database.empty()
