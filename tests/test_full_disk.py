"""A real server whose files may not grow, which to SQLite is a disk with no room."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.browser.shared_site import Site
from tests.servers import wait_until
from tests.visitors import Visitor

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
_ROOM_FOR_THE_LOG = 20_000  # and less than SQLite's smallest file


@contextmanager
def full_disk(server):
    pid = server.process.pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (_ROOM_FOR_THE_LOG, before[1]))
    yield
    if server.process.poll() is None:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


def sql(server, statement):
    path = server.folder / "data" / "games.sqlite3"
    with closing(sqlite3.connect(path, timeout=20)) as database, database:
        return database.execute(statement).fetchall()


def start_a_night(server):
    ada = Visitor(server.url).create_game(night=10, night_unit="minutes")
    wait_until(lambda: sql(server, "SELECT 1 FROM games_phase WHERE kind = 'night'"))
    return ada


def save(visitor, accept):
    headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"], "Accept": accept}
    fields = {"phase": 1, "choice-investigate": 2, "once": "a" * 32}
    return visitor.http.post(visitor.game + "choose", data=fields, headers=headers)


@pytest.mark.slow
def test_a_full_disk_is_named_stops_no_reader_and_costs_no_time(tmp_path):
    with Site(tmp_path) as server:
        ada = start_a_night(server)
        # Due to be renewed, which is a write that any page makes.
        sql(server, "UPDATE django_session SET expire_date = datetime('now', '+9 days')")
        with full_disk(server):
            ada.page()
            ada.page("thread/?q=night")
            for accept in ("text/html", "application/json"):
                answer = save(ada, accept)
                assert (answer.status_code, "disk is full" in answer.text) == (503, True)
            assert answer.json()["code"] == "disk_full"
            server.skip(seconds=3600)
            assert "disk is full" in ada.page()
        assert save(ada, "application/json").status_code == 200
        page = ada.page()
        assert "The site was down for" in page and "disk is full" not in page
        assert "Day 1 dawns" not in page
        server.skip(seconds=600)
        wait_until(lambda: "Day 1 dawns" in ada.page())
        log = server.log.read_text()
        assert log.count("disk is full") == 1 and "is away" not in log


@pytest.mark.slow
def test_a_disk_that_fills_unseen_is_repaid_after_a_restart(tmp_path):
    with Site(tmp_path) as server:
        ada = start_a_night(server)
        with full_disk(server):
            wait_until(lambda: "disk is full" in server.log.read_text())
            server.stop()
        server.skip(seconds=3600)
        server.start()
        wait_until(lambda: "The site was down for" in ada.page())
        assert "Day 1 dawns" not in ada.page()
