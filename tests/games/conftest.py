import json
from functools import partial

import pytest
from django.conf import settings
from django.db import connections
from django.utils import timezone

from engine import RecordError, verify
from engine.records import play_through
from games.models import Game, Secret
from games.reads.loaded import LoadedGame
from games.reads.records import export_record
from tests import chance, copies, database
from tests.playing import Clock

# Every test starts at the same moment, so that one game's opening can serve many.
START = timezone.now()


@pytest.fixture
def transactional_db(django_db_setup, django_db_blocker):
    """In place of pytest-django's, for a quicker way to empty the database."""
    with django_db_blocker.unblock():
        yield
        connections.close_all()  # whatever the test left set or open on them
        database.empty()


@pytest.fixture(autouse=True)
def _copied_steps(request, monkeypatch):
    """Once a test has patched the site, or if it reads the log, it plays every step itself."""

    def is_plain():
        used = request.fixturenames
        is_patched = monkeypatch._setattr or monkeypatch._setitem
        has_own_settings = settings.SETTINGS_MODULE is None  # as under any override
        return "clock" in used and not ("caplog" in used or is_patched or has_own_settings)

    with copies.allowed(when=is_plain):
        yield


@pytest.fixture
def seed():
    """Games get a known seed, which a test may change, and bots get known dice."""
    with pytest.MonkeyPatch.context() as patch:
        use = partial(chance.fix, patch=patch.setattr)
        use(1)
        yield use


@pytest.fixture
def clock(transactional_db, seed):
    """A site with real commits. Afterwards, each game's record must verify and match its state."""
    with Clock(START) as stopped:
        yield stopped
    for secret in Secret.objects.select_related("game"):
        game = secret.game
        assert game.failures == 0
        game.status = Game.Status.ENDED  # in memory, so that unfinished games are checked too
        record = export_record(LoadedGame(game))
        try:
            trail = list(play_through(record))
        except RecordError:
            assert record.keys().isdisjoint({"jobs", "mafia"}), "only unappointed Gods has none"
            continue
        assert verify(record, trail) is None
        dumped = json.loads(json.dumps(game.variant.dump(trail[-1][0])))
        assert dumped == _up_to_date(secret.state, dumped)


def _up_to_date(stored, dumped):
    """A state in its first stored form, as far as today's can be compared. Loading rebuilds it."""
    if stored.get("version") != 1:
        return stored
    if "cohorts" in stored:  # Superposition listed them one by one
        kept = stored.keys() - {"version", "cohorts", "told_not_cop"}
        return dumped | {key: stored[key] for key in kept}
    if "chronicle" not in stored:
        return stored
    # Gods named its phases by title.
    chronicle = []
    for chapter in stored["chronicle"]:
        kind, number = chapter["title"].lower().split()
        phase = {"kind": kind, "number": int(number)}
        chronicle.append({"phase": phase, "stories": chapter["accounts"]})
    return stored | {"version": dumped["version"], "chronicle": chronicle}
