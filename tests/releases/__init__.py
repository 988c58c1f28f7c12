"""Sites that released versions made. Each folder's README says what is in its games.

from tests.releases import old_site  # the fixture

def test_something(old_site):
    party = old_site["Every control"]
    party.mod.page("dashboard/"), party["Yan"].seat, party.game
"""

import json
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import pytest
from django.conf import global_settings, settings

from quantum_mafia import backups
from tests.database import Snapshot
from tests.playing import Clock, Party, Person

FIRST = Path(__file__).parent / "fbf0959"
SECOND = Path(__file__).parent / "e31560e"
_restored = {}  # migrating takes seconds, so later tests get a copy of the rows


def facts_of(release):
    return json.loads((release / "site.json").read_text())


class OldParty(Party):
    """Its people are everyone who was ever in it, each with the cookie that the release gave."""

    def __init__(self, code, sessions):
        self.url = f"/games/{code}/"
        self.people = [Person(name, self) for name in sessions]
        for person in self.people:
            person.client.cookies[settings.SESSION_COOKIE_NAME] = sessions[person.name]
        self.mod = self["Morgan"] if "Morgan" in sessions else None
        self.host = self.mod or self.people[0]


class OldSite(dict):
    """The games by their labels, and the clock, which stands where the release stopped."""

    def __init__(self, facts, clock):
        super().__init__({label: OldParty(**game) for label, game in facts["games"].items()})
        self.clock = clock
        self.password = facts["password"]
        self.sent = facts.get("sent")


@contextmanager
def _restoring(release, settings):
    """The release's backup, restored into the test database and so migrated."""
    facts = facts_of(release)
    settings.SECRET_KEY = facts["secret_key"]
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    with Clock(datetime.fromisoformat(facts["made_at"])) as then:
        if release in _restored:
            _restored[release].load()
        else:
            backups.restore(release / "site.backup")
            _restored[release] = Snapshot()
        yield OldSite(facts, then)


@pytest.fixture
def old_site(clock, settings):
    with _restoring(FIRST, settings) as site:
        yield site


@pytest.fixture
def second_site(clock, settings):
    with _restoring(SECOND, settings) as site:
        yield site
