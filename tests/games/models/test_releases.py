"""What a released version stored opens whole, and its games go on."""
# ruff: noqa: F811

import gzip
import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth import authenticate
from django.core import mail
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client, RequestFactory

from engine import verify
from games.jobs import sweeps
from games.models import (
    AuditEntry,
    Event,
    Game,
    Mail,
    Note,
    Phase,
    Post,
    ReadMark,
    Seat,
    Submission,
)
from games.models.causes import Cause
from games.reads.announcements import public_data
from games.reads.loaded import LoadedGame
from quantum_mafia import backups
from tests.callers import Caller
from tests.releases import FIRST, SECOND, facts_of, old_site, second_site  # noqa: F401
from tests.servers import Server

STANDING = {
    "Welcome": ("Welcome", "open"),
    "Night": ("Night 0", "open"),
    "Resolving": ("Night 0", "resolving"),
    "Day": ("Day 1", "open"),
    "Twilight": ("Day 1", "twilight"),
    "Paused": ("Day 1", "open"),
    "Open seat": ("Day 1", "open"),
    "Every control": ("Day 2", "open"),
    "Gods appointing": ("Appointing", "open"),
    "Gods day": ("Day 1", "open"),
    "Gods night": ("Night 1", "open"),
}
PAGES = ["", "screen/", "catch-up", "thread/", "votes/", "notebook/"]
AFTER_THE_END = ["replay/", "replay/log/", "replay/thread.html"]


def tables_in(backup):
    """The rows of a backup by table, each as a dictionary."""
    tables = {}
    columns = []
    rows = []
    with gzip.open(backup, "rt") as file:
        for line in map(json.loads, file):
            if isinstance(line, list):
                rows.append(dict(zip(columns, line, strict=True)))
            elif "table" in line:
                columns = line["columns"]
                rows = []
                tables[line["table"]] = rows
    return tables


def assert_nothing_is_lost(release, backup):
    then = tables_in(release / "site.backup")
    now = tables_in(backup)
    kept = "user game seat phase post vote message note formerplayer auditentry".split()
    if release == SECOND:
        kept += "notice gravepost gravereader lobbyline seatlink sentmark apitoken webhook".split()
    for name in kept:
        assert {row["id"] for row in then[f"games.{name}"]} <= {
            row["id"] for row in now[f"games.{name}"]
        }, name
    for name in ("games.secret", "games.move", "games.vote"):
        for old, new in zip(then[name], now[name], strict=True):
            assert old.items() <= new.items()
    for old, new in zip(then["games.submission"], now["games.submission"], strict=True):
        old.pop("form", None)  # it is stored as keys now, and has a test of its own
        assert old.items() <= new.items()


@pytest.mark.slow
@pytest.mark.parametrize("release", [FIRST, SECOND], ids=lambda release: release.name)
def test_the_database_migrates_with_all_that_it_holds(tmp_path, release):
    site = Server(tmp_path, SECRET_KEY=facts_of(release)["secret_key"], DATABASE_URL="")
    database = tmp_path / "data/games.sqlite3"
    database.parent.mkdir()
    with gzip.open(release / "games.sqlite3.gz") as packed, database.open("wb") as file:
        shutil.copyfileobj(packed, file)
    site.run("prepare", check=True)
    site.run("backup", "migrated.backup", check=True)

    with closing(sqlite3.connect(database)) as opened:
        applied = set(opened.execute("SELECT app, name FROM django_migrations"))
        assert opened.execute("PRAGMA foreign_key_check").fetchall() == []
    assert set(MigrationLoader(None).graph.leaf_nodes()) <= applied
    assert_nothing_is_lost(release, tmp_path / "migrated.backup")


def test_the_backup_restores_and_every_page_opens(old_site, tmp_path):
    backups.back_up(tmp_path / "restored.backup")
    connection.close()  # a backup leaves it set for reading
    assert_nothing_is_lost(FIRST, tmp_path / "restored.backup")
    for party in old_site.values():
        game = party.game
        pages = PAGES + (AFTER_THE_END if game.is_over and party.phase else [])
        player = next(person for person in party.people if person.name in party.loaded.names)
        assert player.seat.name == player.name
        for page in pages:
            assert player.page(page)
        if party.mod:
            for page in [*pages, "dashboard/", "dashboard/catch-up"]:
                assert party.mod.page(page)

    day = old_site["Day"]
    assert day.votes == {"Ada": "Eli", "Bo": "Eli", "Cy": "Ada"}
    assert "Cy is too keen" in day["Ada"].page("notebook/")
    assert Note.objects.count() == 2
    assert ReadMark.objects.get(user=day["Ada"].user).post == 3
    for username in ("ada", "Иван"):
        request = RequestFactory().post("/sign-in/")
        assert authenticate(request, username=username, password=old_site.password)
    assert Mail.objects.exists()
    sweeps.sweep_mail()
    assert ["ada@example.com"] in [message.to for message in mail.outbox]
    Client().post("/forgot/", {"email": "ada@example.com"})
    assert "/reset/" in mail.outbox[-1].body  # a released address needs no confirming


def test_its_events_are_read_through_the_api(old_site):
    for party in old_site.values():
        player = next(person for person in party.people if person.name in party.loaded.names)
        for person in filter(None, [player, party.mod]):
            caller = Caller(party, person)
            page = caller.get("events").json()
            assert page["items"]
            while page["next"]:
                page = caller.get("events", after=page["next"]).json()
            assert page["cursor"].startswith(f"{party.game.last_event}.")


def cut_down_to(then, now):
    """Without the fields that have been added since."""
    if isinstance(then, dict):
        return {key: cut_down_to(then[key], now[key]) for key in then}
    if isinstance(then, list):
        return [cut_down_to(*pair) for pair in zip(then, now, strict=True)]
    return now


def assert_the_api_gives_the_released_data(release):
    then = tables_in(release / "site.backup")
    released = {row["id"]: row["data"] for row in then["games.event"]}
    news = Event.objects.filter(is_news=True).select_related("game")
    assert {"welcome", "odds", "out", "overview", "choices", "realm"} <= {e.kind for e in news}
    for event in news:
        worded = event.worded_news(event.game.variant)
        assert cut_down_to(released[event.pk], worded) == released[event.pk]
    released = {row["id"]: row["data"] for row in then["games.post"]}
    # The first release's counts had a title, and it had no API.
    posts = Post.objects.exclude(topic__in=["", "count", "voting_ended", "seat_open"])
    for post in posts.select_related("game"):
        worded = public_data(LoadedGame(post.game), post)
        assert cut_down_to(released[post.pk], worded) == released[post.pk]
    assert_no_words_are_stored()


def test_what_was_stored_in_words_reads_as_it_did(old_site):
    then = tables_in(FIRST / "site.backup")
    for model, field in [(Phase, "title"), (Seat, "fate"), (Submission, "form"), (Game, "ending")]:
        released = {row["id"]: row[field] for row in then[model._meta.label_lower]}
        assert any(released.values())
        now = {row.pk: getattr(row, field) for row in model.objects.all()}
        assert cut_down_to(released, now) == released
    assert_the_api_gives_the_released_data(FIRST)


def test_the_second_releases_news_reads_as_it_did(second_site):
    assert_the_api_gives_the_released_data(SECOND)


def assert_no_words_are_stored():
    stored = [
        *Event.objects.values_list("data", flat=True),
        *Post.objects.values_list("data", flat=True),
        *Submission.objects.values_list("questions", flat=True),
        *AuditEntry.objects.values_list("reason", flat=True),
    ]
    endings = Game.objects.values_list("ending_facts", flat=True)  # their "role" is a key
    assert [data for data in endings if re.search(r'"(title|label)":', json.dumps(data))] == []
    words = "|".join([r'"(title|label|role|dates)":', *map(str, Cause.labels)])
    assert [data for data in stored if re.search(words, json.dumps(data))] == []


def take_turns(party):
    phase = party.phase
    if phase.is_welcome:
        for person in party.living:
            person.do("confirm")
    elif phase.is_open and not phase.is_day:
        party.finish_forms()
    elif phase.is_open:
        target = party.living[-phase.number % len(party.living)].name
        for person in party.living:
            now = party.phase
            if now == phase and now.is_open and party.votes.get(person.name) != target:
                person.vote(target)


def test_games_in_progress_play_on_to_their_end(old_site):
    running = {label: party for label, party in old_site.items() if party.game.in_play}
    assert {k: (p.phase.title, p.phase.stage) for k, p in running.items()} == STANDING
    assert {party.game.bot_level for party in running.values()} == {"steady"}
    assert old_site["Lobby"].game.bot_level == "sharp"
    old_site["Paused"].mod.order("resume")
    old_site["Open seat"].mod.order("keep-player", about="Bo")
    running["Lobby"] = old_site["Lobby"].start()

    for _ in range(100):
        playing = [party for party in running.values() if party.game.in_play]
        if not playing:
            break
        for party in playing:
            take_turns(party)
        old_site.clock.wait(hours=4)

    assert [label for label, party in running.items() if party.game.status != "ended"] == []
    for party in [*running.values(), old_site["Ended"], old_site["Gods ended"]]:
        record = party.host.get("replay/record.json").json()
        assert verify(record) is None
        assert record["commitment"] == party.game.commitment
    assert_no_words_are_stored()
    night = old_site["Night"].host.get("replay/record.json").json()["events"][0]
    assert night["investigations"]["Ada"] == "Bo"
